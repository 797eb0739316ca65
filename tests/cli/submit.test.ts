import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { assertHas } from '../support/assert-has.js';
import { runCli } from '../support/cli.js';
import { BOND, CUSTOMER } from '../support/seed.js';
import { csvFile, exampleLedger, inspect } from './example.js';

const HEADER = 'customer_id,trade_type,product_id,qty';
const redeem = (qty: string) => `${CUSTOMER},redeem,${BOND},${qty}`;
const holdingOf = async (env: Parameters<typeof inspect>[0]) =>
  (await inspect(env, (ledger) => ledger.holdings(CUSTOMER))).items[0];

test('rows run in order over several chunks, and a second submission doubles none', async () => {
  const env = await exampleLedger();
  // 1,200 × 40 leaves 2,000 shares, so only the row after them is short.
  const file = csvFile(HEADER, ...Array(1200).fill(redeem('40')), redeem('2001'), redeem('1500'));
  const first = await runCli(['submit', file, '--json'], env);
  const { results, ...counts } = first.json();
  assert.is(first.code, 1);
  assertHas(counts, { rows: 1202, accepted: 1201, repeated: 0, refused: 1, unknown: 0, unsent: 0 });
  assert.equal([results[1200].row, results[1200].error_code], [1202, 'INSUFFICIENT_SHARES']);

  const again = await runCli(['submit', file], env);
  assert.match(again.stdout, /1202 +INSUFFICIENT_SHARES[^]*Accepted: 0\. Done before: 1201\./);
  assert.is((await holdingOf(env))?.qty, '500.00');
});

test('--order places orders, and from then on the fund needs --order or --immediate', async () => {
  const env = await exampleLedger();
  assert.is((await runCli(['submit', csvFile(HEADER, redeem('10'), redeem('10')), '--order'], env)).code, 0);
  const file = csvFile(HEADER, redeem('7'));
  const forgotten = await runCli(['submit', file], env);
  assert.is(forgotten.code, 1);
  assert.match(forgotten.stderr, /deals by orders.*--order.*--immediate/);
  assert.match((await runCli(['submit', file, '--immediate'], env)).stdout, 'Accepted: 1.');
  const holding = await holdingOf(env);
  assert.equal([holding?.qty, holding?.reserved_qty], ['49993.00', '20.00']);
});

test('one bad row stores nothing, and is named', async () => {
  const env = await exampleLedger();
  const { code, stderr } = await runCli(['submit', csvFile(HEADER, redeem('10'), redeem('1.234'))], env);
  assert.is(code, 1);
  assert.match(stderr, /row 3.*qty/i);
  assert.is((await holdingOf(env))?.qty, '50000.00');
});

test('a refusal that is about the ledger stops the file', async () => {
  const env = { ...(await exampleLedger()), RISK_FREQ_COUNT: '9' };
  const { code, json } = await runCli(
    ['submit', csvFile(HEADER, ...Array(1005).fill(redeem('1'))), '--json'],
    env,
  );
  assert.equal([code, json().accepted, json().unsent], [1, 0, 5]);
});

test('a missing file is one clear line', async () => {
  const { code, stderr } = await runCli(['submit', 'nowhere.csv']);
  assert.equal(
    [code, stderr],
    [1, 'VALIDATION_FAILED: Cannot read nowhere.csv: there is no such file or folder.\n'],
  );
});

test.run();
