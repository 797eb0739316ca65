import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { compile, withUvuFrom } from '../support/runner/compile.js';
import { runFile, startHost } from '../support/runner/run-file.js';
import { tempFolder } from '../support/temp-folder.js';

const STRICT_UVU = import.meta.resolve('../support/runner/strict-uvu.js');
const folder = tempFolder();
symlinkSync(new URL('../../node_modules', import.meta.url), join(folder, 'node_modules'));

const HOST = fileURLToPath(import.meta.resolve('../support/runner/host.js'));
let samples = 0;

async function runInTurn(files: string[], lastDeadlineSeconds = 60) {
  const host = startHost(HOST);
  const results = [];
  for (const file of files)
    results.push(await runFile(host, file, file === files.at(-1) ? lastDeadlineSeconds : 60));
  await host.end();
  return results;
}

const PASSES = `test('first', pass); test.run();`;

/** After a file that passes, since that is how most files are run. */
async function run(body: string, deadlineSeconds?: number) {
  const [first, second] = await runInTurn([PASSES, body].map(sample), deadlineSeconds);
  assert.is(first.problem, undefined);
  return second;
}

function sample(body: string) {
  const file = join(folder, `sample-${++samples}.mjs`);
  writeFileSync(
    file,
    `${withUvuFrom(STRICT_UVU, `import { suite, test } from 'uvu';`)} const pass = () => {}; ${body}`,
  );
  return file;
}

test('counts passes and skips', async () => {
  const result = await run(`test('a', pass); test('b', pass); test.skip('c', pass); test.run();`);
  assert.equal([result.problem, result.passed, result.failed, result.skipped], [undefined, 2, 0, 1]);
  assert.equal(result.notes, ['# skipped: c']);
});

const hiddenFailures: Record<string, [body: string, shown: RegExp]> = {
  'a before hook throws': [
    `test.before(() => { throw new Error('boom') }); test('a', pass); test.run();`,
    /boom/,
  ],
  'an after.each hook throws': [
    `test.after.each(() => { throw new Error('boom') }); test('a', pass); test.run();`,
    /boom/,
  ],
  'a test rejects with a non-Error': [`test('a', () => Promise.reject('boom')); test.run();`, /boom/],
  'one suite of two is never run': [
    `suite('s')('lost', pass); test('a', pass); test.run();`,
    /"lost" was never run/,
  ],
  'an error has details that uvu cannot print': [
    `test('a', () => { throw Object.assign(new Error('boom'), { details: {} }) }); test.run();`,
    /boom/,
  ],
  'a test never settles': [`test('a', () => new Promise(pass)); test.run();`, /Exiting early/],
  'it throws after its tests': [
    `test('a', () => void setTimeout(() => { throw new Error('boom') }, 50)); test.run();`,
    /boom/,
  ],
  'it never finishes loading': [`test('a', pass); test.run(); await new Promise(pass);`, /Passed: +1/],
  'it has no tests': [`test.run();`, /Total: +0/],
};

for (const [name, [body, shown]] of Object.entries(hiddenFailures)) {
  test(`a file fails when ${name}`, async () => {
    const result = await run(body);
    assert.is(result.failed, 1);
    assert.match(result.output, shown);
  });
}

test('a file finds the environment as it was, and none of the intervals that an earlier one started', async () => {
  const [, second] = await runInTurn([
    sample(`process.env.LEFT = '1'; setInterval(() => console.log('# tick'), 5).unref(); ${PASSES}`),
    sample(
      `console.log('#', process.env.LEFT); test('a', () => new Promise((done) => setTimeout(done, 50))); test.run();`,
    ),
  ]);
  assert.equal([second.problem, second.passed, second.notes], [undefined, 1, ['# undefined']]);
  assert.not.match(second.output, 'tick');
});

test('a file that leaves a handle open is ended, and fails', async () => {
  const result = await run(`test('a', () => void setInterval(pass, 1000)); test.run();`, 1);
  assert.match(result.problem!, /did not (exit|finish)/);
});

test('a file that has failed is not waited for', async () => {
  const result = await run(
    `test('a', () => { setInterval(pass, 1000); throw new Error('boom') }); test.run();`,
  );
  assert.is(result.problem, '1 of 1 did not pass');
  assert.ok(result.seconds < 15, `${result.seconds} s`);
});

test('a compiled file gets the strict uvu and the latest source, and its stack traces name that source', async () => {
  const project = tempFolder();
  const write = (name: string, text: string | Buffer) => writeFileSync(join(project, name), text);
  const strict = 'tests/support/runner/strict-uvu.ts';
  mkdirSync(join(project, 'tests/support/runner'), { recursive: true });
  symlinkSync(join(folder, 'node_modules'), join(project, 'node_modules'));
  write('package.json', '{"type": "module"}');
  for (const file of [strict, 'tests/support/runner/load-bundle.ts']) write(file, readFileSync(file));
  mkdirSync(join(project, 'src'));
  for (const message of ['first', 'second']) {
    write(
      'src/fail.ts',
      `type Erased = never;\n\nexport function fail(): Erased { throw new Error('${message}') }`,
    );
    write(
      'tests/sample.test.ts',
      `import { test } from 'uvu';
      import { fail } from '../src/fail.js';
      type Erased =
        | never;
      test.before((): Erased => fail());
      test('a', () => {});
      test.run();`,
    );
    const compiled = await compile(project);
    const [result] = await runInTurn([compiled.pathOf('tests/sample.test.ts')]);
    const output = compiled.traceToSource(result.output);
    assert.match(output, `A hook failed: Error: ${message}`);
    assert.match(output, `${join(project, 'tests/sample.test.ts')}:5:`);
    assert.match(output, `${join(project, 'src/fail.ts')}:3:`);
  }
});

test('the settings of a live ledger do not reach a test', async () => {
  const live = { MYSQL_HOST: 'live', LEDGER_DATA_DIR: 'live' };
  Object.assign(process.env, live);
  const result = await run(
    `console.log('#', JSON.stringify([process.env.MYSQL_HOST, process.env.LEDGER_DATA_DIR]))`,
  );
  for (const name of Object.keys(live)) delete process.env[name];
  assert.equal(result.notes, ['# [null,null]']);
});

test.run();
