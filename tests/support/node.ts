import { fileURLToPath } from 'node:url';

/** What `node` needs to load this project's modules: nothing once the runner has compiled them. */
export const LOADER_ARGS = import.meta.url.endsWith('.ts') ? ['--import', import.meta.resolve('tsx')] : [];

/** What follows `node` to run a module in any folder: `argsToRun(import.meta.resolve('./writer.js'))`. */
export const argsToRun = (url: string) => [...LOADER_ARGS, fileURLToPath(url)];
