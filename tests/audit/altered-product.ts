import { copyFileSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import type { verifyExport } from '../../src/features/audit/audit.js';
import { tempFolder, type openTestLedger } from '../support/ledger.js';

/** Replaces each occurrence of a text in a source file, as `replaceAll` does, so `$&` stands for that text. */
export type Edit = readonly [file: string, from: string, to: string];

export interface Product {
  readonly openTestLedger: typeof openTestLedger;
  readonly verifyExport: typeof verifyExport;
}

/** The runner's compiled copy links to the project's own files. */
const PROJECT = dirname(realpathSync(new URL('../../package.json', import.meta.url)));

const ENTRY = `
  export { openTestLedger } from './tests/support/ledger.js';
  export { verifyExport } from './src/features/audit/audit.js';`;

/** Builds and loads the product as it would be after these edits. An edit that does not apply is an error. */
export async function alteredProduct(edits: readonly Edit[]): Promise<Product> {
  const unapplied = new Set(edits);
  function edited(path: string) {
    let text = readFileSync(path, 'utf8');
    for (const edit of edits) {
      const [file, from, to] = edit;
      if (file !== relative(PROJECT, path) || !text.includes(from)) continue;
      text = text.replaceAll(from, to);
      unapplied.delete(edit);
    }
    return text;
  }

  const folder = tempFolder();
  copyFileSync(join(PROJECT, 'package.json'), join(folder, 'package.json'));
  symlinkSync(join(PROJECT, 'node_modules'), join(folder, 'node_modules'));
  await build({
    stdin: { contents: ENTRY, resolveDir: PROJECT },
    outdir: folder,
    entryNames: 'product',
    bundle: true,
    // What the product loads only when it is needed, such as the drivers of other stores, stays unloaded.
    splitting: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    logLevel: 'silent',
    plugins: [
      {
        name: 'edits',
        setup: (bundler) =>
          bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => ({ contents: edited(path), loader: 'ts' })),
      },
    ],
  });
  for (const [file, from] of unapplied)
    throw new Error(`${file} no longer has "${from}". Bring the edit up to date.`);
  return import(pathToFileURL(join(folder, 'product.js')).href);
}
