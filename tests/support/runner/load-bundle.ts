/** Loads what `bundle.ts` made, with V8's compiled code for it once there is any. */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { Script } from 'node:vm';

const FILE = fileURLToPath(new URL('../../../bundle.js', import.meta.url));
const CACHE = `${FILE}.cache`;

const script = new Script(readFileSync(FILE, 'latin1'), {
  filename: FILE,
  cachedData: existsSync(CACHE) ? readFileSync(CACHE) : undefined,
});

const importMetaOf = (url: string) => ({
  url,
  resolve: (name: string) => pathToFileURL(createRequire(url).resolve(name)).href,
});

export let modules: Record<string, () => Promise<object>>;
script.runInThisContext()((all: typeof modules) => (modules = all), createRequire(FILE), importMetaOf);

/** Runs every module, saves the code that V8 compiled for that, and gives the names that each exports. */
export async function warmUp() {
  const exports: Record<string, string[]> = {};
  for (const [name, load] of Object.entries(modules)) exports[name] = Object.keys(await load());
  writeFileSync(CACHE, script.createCachedData());
  return exports;
}
