import { Worker, type WorkerOptions } from 'node:worker_threads';

/** Starts the module `name` that lies beside `caller`, which is an `import.meta.url`. It inherits no Node options. */
export function startWorker(name: string, caller: string, given: WorkerOptions): Worker {
  const options = { ...given, execArgv: [] };
  if (!caller.endsWith('.ts')) return new Worker(new URL(`${name}.js`, caller), options);
  // Run from the sources, a thread has to register the TypeScript loader for itself.
  const [loader, entry] = [import.meta.resolve('tsx/esm/api'), new URL(`${name}.ts`, caller).href];
  const code = `import(${JSON.stringify(loader)}).then((tsx) => (tsx.register(), import(${JSON.stringify(entry)})))`;
  return new Worker(code, { ...options, eval: true });
}

const END = 'end';

/**
 * Ends a thread that uses SQLite, and that passes its messages to `endIfAsked`. `terminate()` may strike while
 * better-sqlite3 reports an error, such as a lock, and that aborts the whole process.
 */
export function askToEnd(worker: Worker): void {
  worker.postMessage(END);
}

/** In a worker, `process.exit()` ends only that thread. */
export function endIfAsked(message: unknown): void {
  if (message === END) process.exit();
}
