/**
 * Compiles the project into a temporary folder, afresh for each run. A TypeScript loader would cost every test
 * file, CLI call and worker thread more than most of them spend on their work.
 */
import { copyFileSync, mkdirSync, readdirSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { SourceMap, type SourceMapping } from 'node:module';
import { dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build, type OutputFile } from 'esbuild';
import { tempFolder } from '../temp-folder.js';
import { bundle, withBundledPackages } from './bundle.js';

const SOURCE_FOLDERS = ['src', 'projections', 'migrations', 'tests'];
/** The product, less the pages' own code, which is for a browser. */
const PRODUCT = /^(src|projections|migrations)\/(?!interfaces\/console\/app\/)/;
const STRICT_UVU = 'tests/support/runner/strict-uvu.js';

export async function compile(project: string) {
  const folder = realpathSync(tempFolder());
  const { outputFiles } = await build({
    entryPoints: mirror(project, folder),
    outbase: project,
    outdir: folder,
    write: false,
    format: 'esm',
    target: `node${process.versions.node}`,
    charset: 'utf8',
    sourcemap: 'external',
    sourcesContent: false,
    // Tests may import a type without saying so, which the project's own options forbid.
    tsconfigRaw: {},
    logLevel: 'silent',
  });
  const maps = new Map<string, OutputFile>();
  const files: { path: string; text: string }[] = [];
  for (const file of outputFiles) {
    if (file.path.endsWith('.map')) maps.set(file.path.slice(0, -'.map'.length), file);
    else files.push(file);
  }
  // A file that exports nothing is a program, such as the CLI or a worker, and must not run until it is started.
  const modules = files.filter(
    ({ path, text }) => PRODUCT.test(relative(folder, path)) && /^export /m.test(text),
  );
  const others = files.filter((file) => !modules.includes(file));
  const strict = join(folder, STRICT_UVU);
  for (const { path, text } of others) {
    const code = withBundledPackages(folder, text);
    writeFileSync(path, path === strict ? code : withUvuFrom(pathToFileURL(strict).href, code));
  }
  if (modules.length > 0) {
    const { script, map } = await bundle(
      project,
      folder,
      modules.map(({ path }) => relative(folder, path)),
    );
    maps.set(script, map);
  }

  const parsed = new Map<string, SourceMap>();
  function placeInSource(place: string, file: string, line: string, column: string) {
    const path = file.startsWith('file:') ? fileURLToPath(file) : file;
    const map = maps.get(path);
    if (map === undefined) return place;
    if (!parsed.has(path)) parsed.set(path, new SourceMap(JSON.parse(map.text)));
    const found = parsed.get(path)!.findEntry(+line - 1, +column - 1) as SourceMapping;
    if (found.originalSource === undefined) return place;
    const source = resolve(dirname(path), found.originalSource);
    return `${source}:${found.originalLine + 1}:${found.originalColumn + 1}`;
  }

  return {
    pathOf: (source: string) => join(folder, source.replace(/\.ts$/, '.js')),
    /** Makes the stack traces in a text name the sources. Node could, but at a cost to every process. */
    traceToSource: (text: string) =>
      text.replace(/((?:file:\/\/)?\/[^\s(]+\.js):(\d+):(\d+)/g, placeInSource),
  };
}

export const withUvuFrom = (url: string, code: string) =>
  code.replace(/^(import .* from )["']uvu["']/gm, `$1${JSON.stringify(url)}`);

/** Gives `folder` the project's layout, so that relative paths hold, and returns the files to compile. */
function mirror(project: string, folder: string, within = ''): string[] {
  return readdirSync(join(project, within), { withFileTypes: true }).flatMap((entry) => {
    const name = join(within, entry.name);
    const [from, to] = [join(project, name), join(folder, name)];
    if (within ? entry.isDirectory() : SOURCE_FOLDERS.includes(name)) {
      mkdirSync(to);
      return mirror(project, folder, name);
    }
    // Fixtures are copied, because a test that copied a link would write to the original.
    if (within && !/\.tsx?$/.test(name)) copyFileSync(from, to);
    else symlinkSync(from, to);
    return within && /(?<!\.d)\.ts$/.test(name) ? [from] : [];
  });
}
