import { once } from 'node:events';
import { existsSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { runCli, spawnCli, spawnServer } from '../support/cli.js';
import { clientOf } from '../support/http.js';
import { tempFolder } from '../support/ledger.js';
import { BOND, CUSTOMER } from '../support/seed.js';
import { exampleLedger, inspect } from './example.js';

const onFullDisk = existsSync('/dev/full') ? test : test.skip;
const REDEEM = ['redeem', '--customer', CUSTOMER, '--product', BOND, '--qty'];

/** The CLI, after a line of shell that redirects it. */
const runAfter = (shell: string, args: string[], env) => spawnCli(args, env, undefined, shell).ended;

/** Each is refused, and logged in some 250 bytes. */
async function askWithoutToken(url: string, times: number) {
  for (let asked = 0; asked < times; asked++) {
    const { body } = await clientOf(url)('GET /api/products', undefined, { 'X-Trace-Id': 'T'.repeat(64) });
    assert.is(body.error_code, 'AUTH_REQUIRED');
  }
}

onFullDisk('a trade that cannot be printed exits 4, and names the key that makes a rerun safe', async () => {
  const env = await exampleLedger();
  const { code, stderr } = await runAfter('exec >/dev/full', [...REDEEM, '100'], env);
  assert.is(code, 4);
  const key = /--key ([\w-]+)/.exec(stderr)?.[1];
  assert.is((await runCli([...REDEEM, '100', '--key', key], env)).code, 0);
  assert.is((await inspect(env, (ledger) => ledger.holdings(CUSTOMER))).items[0].qty, '49900.00');
});

onFullDisk('a refusal that cannot be printed is still a refusal', async () => {
  const { code } = await runAfter(
    'exec >/dev/full 2>&1',
    [...REDEEM, '99999', '--json'],
    await exampleLedger(),
  );
  assert.is(code, 1);
});

test('a result that is cut short by the disk does not pass for a whole one', async () => {
  const [file, limit] = [join(tempFolder(), 'result'), 64 * 1024 * 1024];
  writeFileSync(file, '');
  truncateSync(file, limit - 10);
  const shell = `ulimit -f ${limit / 512}; exec >>"${file}"`;
  const { code } = await runAfter(shell, ['holdings', CUSTOMER], await exampleLedger());
  assert.equal([code, statSync(file).size], [4, limit]);
});

onFullDisk('the server goes on with standard error on a full disk', async () => {
  const server = await spawnServer(
    { ...(await exampleLedger()), LOG_LEVEL: 'info' },
    ['--no-projections'],
    'exec 2>/dev/full',
  );
  await askWithoutToken(server.url, 3);
  assert.is((await server.stop()).code, 0);
});

test('the server goes on while nobody reads standard error, and SIGTERM ends it', async () => {
  const server = await spawnServer({ ...(await exampleLedger()), LOG_LEVEL: 'info' }, ['--no-projections']);
  server.process.stderr.pause();
  await Promise.all(Array.from({ length: 10 }, () => askWithoutToken(server.url, 150)));
  const stopped = server.stop();
  assert.equal(await once(server.process, 'exit'), [0, null]);
  server.process.stderr.resume();
  assert.ok((await stopped).stderr.split('\n').length < 1500, 'The pipe was never full');
});

test.run();
