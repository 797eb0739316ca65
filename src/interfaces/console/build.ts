/** Bundles the console and the API's reference page. The package ships the result, and none of these tools. */
import { copyFile, mkdir } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { PAGES_FOLDER } from './routes.js';

/** By where they go. */
const COPIED = {
  'index.html': './static/index.html',
  'docs.html': './static/docs.html',
  'assets/icon.svg': './static/icon.svg',
  'assets/swagger-ui.js': 'swagger-ui-dist/swagger-ui-bundle.js',
  'assets/swagger-ui.css': 'swagger-ui-dist/swagger-ui.css',
  'assets/swagger-ui.LICENSE.txt': 'swagger-ui-dist/LICENSE',
  'assets/swagger-ui.NOTICE.txt': 'swagger-ui-dist/NOTICE',
  'assets/swagger-ui-bundle.js.LICENSE.txt': 'swagger-ui-dist/swagger-ui-bundle.js.LICENSE.txt',
  'assets/chart.LICENSE.txt': new URL('../LICENSE.md', import.meta.resolve('chart.js')).href,
  'assets/preact.LICENSE.txt': new URL('LICENSE', import.meta.resolve('preact/package.json')).href,
};

const pathOf = (specifier: string): string => fileURLToPath(import.meta.resolve(specifier));

await mkdir(`${PAGES_FOLDER}assets`, { recursive: true });
await Promise.all([
  build({
    entryPoints: { console: pathOf('./app/main.tsx'), docs: pathOf('./app/docs.ts') },
    outdir: `${PAGES_FOLDER}assets`,
    bundle: true,
    // The chart's library has 150 kB, and only a fund's page loads it.
    splitting: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    charset: 'utf8',
  }),
  ...Object.entries(COPIED).map(([name, source]) => copyFile(pathOf(source), PAGES_FOLDER + name)),
]);
