/**
 * Node takes longer to find, read and compile the product's thousand modules than most test files, CLI calls and
 * worker threads take for their work. So they all become one script, compiled once. Each module still runs only when
 * it is first imported, and its own path holds a stub that exports it from the script.
 */
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { isBuiltin } from 'node:module';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { build, type Plugin } from 'esbuild';
import { V8_FLAGS } from '../node.js';

/** The packages that most processes load. Express stays out, because a test looks for it among the loaded files. */
const PACKAGES = [
  'zod',
  'knex',
  'mysql2',
  'mysql2/promise',
  'ioredis',
  'decimal.js',
  'lru-cache',
  'commander',
];
/** These are bundled too, but no test needs to share them with the product. */
const PRIVATE_PACKAGES = /^(jose\/|prom-client$|rate-limiter-flexible$|async-mutex$|p-timeout$)/;
/** SQLite's driver is native, and knex names drivers that are not installed. */
const DRIVERS = /^(better-sqlite3|sqlite3|mysql|mariadb|oracledb|tedious|pg|pg-query-stream)(\/|$)/;

const LOADER = 'tests/support/runner/load-bundle.js';

/** Bundles `modules`, which are paths of compiled files within `folder`. */
export async function bundle(project: string, folder: string, modules: string[]) {
  const script = join(folder, 'bundle.js');
  const loaders = [
    ...modules.map((name) => [name, `./${name}`]),
    ...PACKAGES.map((name) => [name, name]),
  ].map(([name, path]) => `${JSON.stringify(name)}: () => import(${JSON.stringify(path)})`);
  const { outputFiles } = await build({
    stdin: { contents: `provide({${loaders}})`, resolveDir: project, sourcefile: 'all.mjs' },
    outfile: script,
    write: false,
    bundle: true,
    platform: 'node',
    format: 'cjs',
    target: `node${process.versions.node}`,
    supported: { 'dynamic-import': false },
    minifyWhitespace: true,
    lineLimit: 200,
    legalComments: 'none',
    sourcemap: 'external',
    sourcesContent: false,
    banner: { js: '(function (provide, require, importMetaOf) { "use strict";' },
    footer: { js: '})' },
    logLevel: 'silent',
    plugins: [asIfCompiled(project, folder)],
  });
  const [map, code] = outputFiles;
  // V8 takes ASCII without decoding it. esbuild has escaped all else, except in regular expressions.
  writeFileSync(script, code.text.replace(/[\u0080-\uffff]/g, escaped));

  const loader = JSON.stringify(pathToFileURL(join(folder, LOADER)).href);
  const warmUp = `import { warmUp } from ${loader}; console.log(JSON.stringify(await warmUp()));`;
  const { stdout } = await promisify(execFile)(process.execPath, [
    ...V8_FLAGS,
    '--input-type=module',
    '-e',
    warmUp,
  ]);
  for (const [name, exports] of Object.entries<string[]>(JSON.parse(stdout))) {
    const taken = exports.map((exported, index) => `"${exported}": _${index}`);
    const given = exports.map((exported, index) => `_${index} as "${exported}"`);
    writeFileSync(
      stubOf(folder, name),
      `import { modules } from ${loader};
      const { ${taken} } = await modules[${JSON.stringify(name)}]();
      export { ${given} };`,
    );
  }

  return { script, map };
}

/** Makes a file outside the bundle use the same copy of each package as the product. */
export const withBundledPackages = (folder: string, code: string) =>
  code.replace(/^((?:import .*|\}) from )"([^"]+)"/gm, (line, start, name) =>
    PACKAGES.includes(name) ? start + JSON.stringify(pathToFileURL(stubOf(folder, name)).href) : line,
  );

const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

const stubOf = (folder: string, name: string) =>
  join(folder, PACKAGES.includes(name) ? `package-${name.replace('/', '-')}.js` : name);

/** Leaves other packages where they are, and gives each module the `import.meta` of its compiled file. */
function asIfCompiled(project: string, folder: string): Plugin {
  return {
    name: 'as-if-compiled',
    setup(bundler) {
      bundler.onResolve({ filter: /^[^./]/ }, ({ path, importer }) => {
        if (isBuiltin(path)) return undefined;
        const isBundled = importer.includes('node_modules')
          ? !DRIVERS.test(path)
          : PACKAGES.includes(path) || PRIVATE_PACKAGES.test(path);
        return isBundled ? undefined : { external: true };
      });
      bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
        const url = pathToFileURL(join(folder, relative(project, path).replace(/\.ts$/, '.js')));
        const source = await readFile(path, 'utf8');
        return { contents: source.replaceAll('import.meta', `importMetaOf("${url.href}")`), loader: 'ts' };
      });
    },
  };
}
