import { readdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PAGES_FOLDER } from '../../src/interfaces/console/routes.js';

/** Another test file may be serving the pages, so they are rewritten only when they have to be. */
export async function buildPagesIfStale() {
  const sources = dirname(realpathSync(new URL('../../src/index.ts', import.meta.url)));
  const builtAt = statSync(`${PAGES_FOLDER}assets/console.js`, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const files = readdirSync(sources, { recursive: true, encoding: 'utf8' });
  if (files.some((file) => statSync(join(sources, file)).mtimeMs > builtAt))
    await import('../../src/interfaces/console/build.js');
}
