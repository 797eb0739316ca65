import { fileURLToPath } from 'node:url';

/**
 * A test's processes end before most optimised code has paid for its compiling, so only the hottest functions are
 * optimised. They leave no core idle for V8's helper threads, and have memory to spare. These flags save them over a third of their processor
 * time. V8's cached code holds for one set of flags only.
 */
export const V8_FLAGS = [
  // Later versions of V8 refuse this flag.
  ...(process.versions.node.startsWith('20.') ? ['--interrupt-budget=500000'] : []),
  '--no-concurrent-recompilation',
  '--max-inlined-bytecode-size-cumulative=200',
  '--single-threaded-gc',
  // The CLI sets these two itself.
  '--no-allocation-site-pretenuring',
  '--no-parallel-scavenge',
  '--min-semi-space-size=32',
  '--max-semi-space-size=32',
  '--initial-old-space-size=256',
  '--no-flush-bytecode',
];

/** What `node` needs to load this project's modules, from the source or as the runner has compiled them. */
export const LOADER_ARGS = import.meta.url.endsWith('.ts')
  ? ['--import', import.meta.resolve('tsx')]
  : V8_FLAGS;

/** What follows `node` to run a module in any folder: `argsToRun(import.meta.resolve('./writer.js'))`. */
export const argsToRun = (url: string) => [...LOADER_ARGS, fileURLToPath(url)];
