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
