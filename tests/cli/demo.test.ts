import { exec } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import Database from 'better-sqlite3';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { runCli, spawnServer } from '../support/cli.js';
import { eventually } from '../support/eventually.js';
import { tempFolder } from '../support/ledger.js';
import { exampleLedger, inspect } from './example.js';

const SERVE_DEMO = ['serve', '--demo', '--port', '0', '--no-projections'];

async function paste(printed: string) {
  const [command] = /^curl .*$/m.exec(printed)!;
  const { stdout } = await promisify(exec)(command, { env: { PATH: process.env.PATH } });
  return JSON.parse(stdout);
}

test('the printed command converts into 53456.95 shares, once, and the rows appear', async () => {
  const env = { LEDGER_DATA_DIR: tempFolder() };
  const server = await spawnServer(env, ['--demo']);
  const first = await paste(server.output.stdout);
  assert.is(first.in_qty, '53456.95');
  assert.equal(await paste(server.output.stdout), first);
  assert.match(server.output.stdout, `\n${server.url}/#token=`);

  const tables = new Database(join(env.LEDGER_DATA_DIR, 'core.db'), { readonly: true });
  const legs = tables
    .prepare('SELECT trade_type, qty FROM core_trade WHERE convert_group_id = ? ORDER BY 1')
    .raw();
  await eventually(() =>
    assert.equal(legs.all(first.group_id), [
      ['redeem', '50000.00'],
      ['subscribe', '53456.95'],
    ]),
  );
  tables.close();
  assert.is((await server.stop()).code, 0);

  const restarted = await spawnServer(env, ['--demo']);
  assert.equal(await paste(restarted.output.stdout), first);
  await restarted.stop();
});

test('the demo refuses a ledger that holds other data', async () => {
  const { code, stdout, stderr } = await runCli(SERVE_DEMO, await exampleLedger());
  assert.equal([code, stdout], [1, '']);
  assert.match(stderr, 'other data');
});

test('with an identity provider the demo is refused before it stores anything', async () => {
  const env = { LEDGER_DATA_DIR: tempFolder(), LOG_LEVEL: 'silent' };
  const provider = { JWT_JWKS_URL: 'https://provider.invalid/keys', JWT_ISSUER: 'i', JWT_AUDIENCE: 'a' };
  const { code, stderr } = await runCli(SERVE_DEMO, { ...env, ...provider });
  assert.is(code, 1);
  assert.match(stderr, /JWT_JWKS_URL.*--demo/);
  assert.equal((await inspect(env, (ledger) => ledger.events())).items, []);
});

test.run();
