import { parentPort, Worker, type WorkerOptions } from 'node:worker_threads';

/** Starts the module `name` that lies beside `caller`, which is an `import.meta.url`. It inherits no Node options. */
export function startWorker(name: string, caller: string, given: WorkerOptions): Worker {
  const options = { ...given, execArgv: [] };
  if (!caller.endsWith('.ts')) return new Worker(new URL(`${name}.js`, caller), options);
  // Run from the sources, a thread has to register the TypeScript loader for itself.
  const [loader, entry] = [import.meta.resolve('tsx/esm/api'), new URL(`${name}.ts`, caller).href];
  const code = `import(${JSON.stringify(loader)}).then((tsx) => (tsx.register(), import(${JSON.stringify(entry)})))`;
  return new Worker(code, { ...options, eval: true });
}

const [STOP, EXIT] = ['stop', 'exit'];

/**
 * Aborts the thread's `stopSignal`. If it has not ended after `withinMs`, it exits at its next turn. `terminate()` may
 * strike while better-sqlite3 reports an error, such as a lock, and that aborts the whole process.
 */
export function askToStop(worker: Worker, withinMs?: number): void {
  worker.postMessage(STOP);
  if (withinMs !== undefined) setTimeout(() => worker.postMessage(EXIT), withinMs).unref();
}

/** For a thread to call once, as it starts. */
export function stopSignal(): AbortSignal {
  const stopping = new AbortController();
  parentPort?.on('message', (message) => {
    if (message === STOP) stopping.abort();
    // In a worker, this ends only that thread.
    if (message === EXIT) process.exit();
  });
  return stopping.signal;
}
