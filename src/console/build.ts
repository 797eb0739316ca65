/** Bundles the console and the API's reference page. The package ships the result, and none of these tools. */
import { cp, mkdir } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { PAGES_FOLDER } from './routes.js';

const ASSETS = `${PAGES_FOLDER}assets/`;

/** By the names that they are served under. */
const COPIED = {
  'swagger-ui.js': 'swagger-ui-dist/swagger-ui-bundle.js',
  'swagger-ui.css': 'swagger-ui-dist/swagger-ui.css',
  'swagger-ui.LICENSE.txt': 'swagger-ui-dist/LICENSE',
  'swagger-ui.NOTICE.txt': 'swagger-ui-dist/NOTICE',
  'swagger-ui-bundle.js.LICENSE.txt': 'swagger-ui-dist/swagger-ui-bundle.js.LICENSE.txt',
};

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

await mkdir(ASSETS, { recursive: true });
await Promise.all([
  build({
    entryPoints: { console: here('app/main.tsx'), docs: here('app/docs.ts') },
    outdir: ASSETS,
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    charset: 'utf8',
    banner: { js: '/*! Includes Preact and decimal.js, both under the MIT licence. */' },
  }),
  cp(here('static'), PAGES_FOLDER, { recursive: true }),
  ...Object.entries(COPIED).map(([name, source]) =>
    cp(fileURLToPath(import.meta.resolve(source)), ASSETS + name),
  ),
]);
