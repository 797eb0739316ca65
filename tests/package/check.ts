/** `npm run check:package [-- SPEC]`: uses the package as a stranger would. SPEC, such as a git URL, replaces the tarball. */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as assert from 'uvu/assert';
import { SETTING_NAMES } from '../../src/process/settings.js';
import { eventually } from '../support/eventually.js';
import { tempFolder } from '../support/ledger.js';
import { freePort } from '../support/services.js';

const project = fileURLToPath(new URL('../..', import.meta.url));
const folder = tempFolder();
// `npm run` points npm at this project through these.
const isOurs = (name: string) =>
  SETTING_NAMES.includes(name) || /^npm_(package|lifecycle|config_local)/.test(name);
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !isOurs(name)));

function run(command: string, args: string[], cwd = folder) {
  return execFileSync(command, args, {
    cwd,
    env,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
    timeout: 1_200_000,
  });
}

function pack() {
  const name = run('npm', ['pack', '--silent', '--pack-destination', folder], project)
    .trim()
    .split('\n')
    .at(-1)!;
  const files = run('tar', ['-tzf', name]);
  const stray = files.match(/^package\/(?!(dist|seeds|docs)\/|(package\.json|[A-Z]+(\.zh-CN)?(\.md)?)$).+/gm);
  assert.equal(stray, null, 'The tarball holds files that users do not need.');
  assert.match(files, /^package\/README\.zh-CN\.md$/m, 'The tarball lacks the Chinese README.');
  return `./${name}`;
}

function install(spec: string) {
  const manifest = { private: true, type: 'module', allowScripts: { 'better-sqlite3': true } };
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest));
  run('npm', ['install', '--no-audit', '--no-fund', spec]);
  // npm chooses the driver by its `engines`. Only Node.js 20 should get the one that is compiled.
  const { version } = JSON.parse(
    readFileSync(join(folder, 'node_modules/better-sqlite3/package.json'), 'utf8'),
  );
  assert.is(parseInt(version), parseInt(process.versions.node) < 22 ? 12 : 13);
}

async function serveDemo() {
  const port = await freePort();
  const args = ['--no', 'fund-ledger', 'serve', '--demo', '--port', String(port)];
  // npx does not pass signals on, so its whole process group is signalled.
  const server = spawn('npx', args, {
    cwd: folder,
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
    detached: true,
  });
  const closed = once(server, 'close');
  let output = '';
  server.stdout.setEncoding('utf8').on('data', (text) => (output += text));
  try {
    const curl = await eventually(() => /curl (.*\\\n)*.*\n/.exec(output)![0], 120_000);
    assert.is(JSON.parse(run('sh', ['-c', curl])).in_qty, '53456.95');
    for (const page of ['/', '/docs']) await assertLoads(new URL(page, `http://127.0.0.1:${port}`));
  } finally {
    process.kill(-server.pid!, 'SIGTERM');
    await closed;
  }
}

/** The page, and every script and style that it names. */
async function assertLoads(page: URL) {
  const html = await (await fetch(page)).text();
  const assets = [...html.matchAll(/(?:src|href)="([^"]+\.(?:js|css))"/g)].map(
    (match) => new URL(match[1]!, page),
  );
  assert.ok(assets.length > 0, `${page} has no scripts: ${html}`);
  for (const asset of assets) {
    const response = await fetch(asset);
    assert.ok(response.ok && (await response.text()).length > 0, `${asset} is missing`);
  }
}

function runHost() {
  copyFileSync(new URL('host.ts', import.meta.url), join(folder, 'host.ts'));
  // Without skipLibCheck, so that a type which the package needs and does not bring is an error.
  const compilerOptions = {
    strict: true,
    module: 'nodenext',
    target: 'es2023',
    types: ['node'],
    skipLibCheck: false,
  };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['host.ts'] }));
  execFileSync(join(project, 'node_modules/.bin/tsc'), { cwd: folder, stdio: 'inherit' });
  const { quantities, ...rest } = JSON.parse(run(process.execPath, ['host.js']));
  assert.ok(quantities.includes('53456.95'), `The host sees ${quantities}`);
  assert.equal(rest, { refusal: 'VALIDATION_FAILED', router: 'function' });
}

install(process.argv[2] ?? pack());
await serveDemo();
runHost();
console.log(
  'The installed package serves the demo and its console, and a strict TypeScript program can use it.',
);
