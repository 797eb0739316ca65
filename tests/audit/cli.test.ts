import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { runCli } from '../support/cli.js';
import { CALLER, openTestLedger, resultOf, tempFolder } from '../support/ledger.js';
import { CUSTOMER, EXAMPLE, seedExample, STOCK } from '../support/seed.js';
import { fileOf } from './forgery.js';

const failing = () => {
  throw new Error('The rules are down.');
};
const ledger = await openTestLedger({ riskRules: failing });
await seedExample(ledger);
const { group_id } = await resultOf(ledger.trade(EXAMPLE, CALLER));
await ledger.parts.tables.catchUp();
await ledger.close();

const cli = (...args: string[]) => runCli(args, ledger.env);

test('replay prints a sheet that a calculator can follow', async () => {
  const { code, stdout } = await cli('replay', group_id);
  assert.is(code, 0);
  for (const text of [
    '2026-03-02T02:00:00.000Z by "test"',
    'Days held: 2026-03-02 − 2025-11-22 = 100',
    '30000.00 × 1.0300 = 30900.00',
    '20600.00 × 0.0150 = 309.00',
    '51036.50 × max(0, 0.0080 ÷ (1 + 0.0080) − 0.0030 ÷ (1 + 0.0030)) = 252.40',
    '50784.10 ÷ 0.9500 = 53456.95, rounded half up to 2 places',
    '50784.10 ÷ 0.9500 − 53456.95 = -0.0026',
  ]) {
    assert.ok(stdout.includes(text), text);
  }
  const chinese = await runCli(['replay', group_id], { ...ledger.env, LC_ALL: 'zh_CN.UTF-8' });
  assert.match(chinese.stdout, '确认份额：50784.10 ÷ 0.9500 = 53456.95，四舍五入保留 2 位小数');
  assert.is((await cli('replay')).code, 2);
});

test('replay --failed exits 1 until the checks have run again', async () => {
  const listed = await cli('replay', '--failed');
  assert.equal([listed.code, listed.stdout.includes(group_id)], [1, true]);
  const repaired = await cli('replay', '--failed', '--repair', '--json');
  assert.equal([repaired.code, repaired.json()], [0, { ok: true, repaired: 1, failed: 0, failures: [] }]);
});

test('verify names the command that mends a lost row, and that command does', async () => {
  new Database(join(ledger.env.LEDGER_DATA_DIR, 'core.db')).exec('DELETE FROM core_trade').close();
  const { code, stdout } = await cli('verify');
  assert.equal(
    [code, stdout.includes(`account ${CUSTOMER}, group ${group_id}: core_trade lacks`)],
    [1, true],
  );
  const mend = /To mend: fund-ledger (.*)/.exec(stdout)![1]!;
  assert.is((await cli(...mend.split(' '))).code, 0);
  assert.is((await cli('verify')).code, 0);
});

test('an export verifies against a seal with no settings or data folder, and restores', async () => {
  const folder = tempFolder();
  const file = join(folder, 'ledger.jsonl');
  const seal = fileOf((await cli('seal', '--json')).stdout, 'seal.json');
  assert.is((await cli('export', file)).code, 0);
  const LEDGER_DATA_DIR = join(folder, 'data');
  const nothing = { LEDGER_DATA_DIR, CONVERT_BATCH_MAX_LOTS: 'not even valid' };
  const verified = await runCli(['verify', '--export', file, '--seal', seal], nothing);
  assert.equal([verified.code, readdirSync(folder)], [0, ['ledger.jsonl']]);
  assert.match(verified.stdout, 'The seal holds');
  assert.is((await runCli(['restore', file], { LEDGER_DATA_DIR })).code, 0);
  assert.ok(existsSync(join(LEDGER_DATA_DIR, 'events.db')));
});

test('groups, report and reconcile print their figures', async () => {
  assert.match(
    (await cli('groups', '--product', STOCK, '--csv')).stdout,
    /^\uFEFFgroup_id,.*\r\nCNV-.*,53456\.95,direct,,,,,,,,\r\n$/,
  );
  const report = await cli('report', '--from', '2026-03-01', '--to', '2026-03-31');
  assert.match(report.stdout, /PROD-110022 +50000\.00 +0\.00 +50000\.00 +0\.00/);
  const theirs = fileOf(`customer_id,product_id,qty\n${CUSTOMER},${STOCK},53456.94\n`, 'theirs.csv');
  const { code, stdout } = await cli('reconcile', theirs);
  assert.equal([code, /53456\.95 +53456\.94 +0\.01/.test(stdout)], [1, true]);
});

test.run();
