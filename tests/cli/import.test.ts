import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { runCli } from '../support/cli.js';
import { tempFolder } from '../support/ledger.js';
import { BOND, CUSTOMER, daysAgo, EXAMPLE, STOCK } from '../support/seed.js';
import { csvFile, exampleLedger, inspect } from './example.js';

test('a dry run shows the rows and stores nothing; importing twice changes them once', async () => {
  const env = await exampleLedger();
  const file = csvFile('客户编号,姓名', 'C-1,张三', 'C-2,李四');
  assert.match(
    (await runCli(['import', 'customers', file, '--dry-run'], env)).stdout,
    /C-1 +张三[^]*Would change: 2/,
  );
  assert.is((await runCli(['import', 'customers', file, '--json'], env)).json().changed, 2);
  assert.match((await runCli(['import', 'customers', file], env)).stdout, 'Changed: 0. Unchanged: 2.');
});

test('a bad row is named and stores nothing, and an unknown kind is wrong usage', async () => {
  const env = await exampleLedger();
  const file = csvFile(
    'customer_id,product_id,lot_id,qty,confirmed_at,cost_amount',
    `${CUSTOMER},${STOCK},N1,5,2026-01-05,5`,
    `${CUSTOMER},${STOCK},N2,many,2026-01-05,5`,
  );
  const { code, stderr } = await runCli(['import', 'lots', file], env);
  assert.is(code, 1);
  assert.match(stderr, /row 3.*qty/i);
  assert.equal(
    (await inspect(env, (ledger) => ledger.holdings(CUSTOMER))).items.map((it) => it.product_id),
    [BOND],
  );
  assert.is((await runCli(['import', 'things', file], env)).code, 2);
});

test('--distributor and --held-since fill in what a holdings file lacks', async () => {
  const content = [{ distributor_id: '002', name: 'A bank' }];
  const env = await exampleLedger((ledger) => ledger.importFile({ kind: 'distributors', content }));
  const file = csvFile('customer_id,product_id,qty,cost_amount,as_of', `${CUSTOMER},${STOCK},5,5,2026-01-05`);
  await runCli(['import', 'holdings', file, '--distributor', '002', '--held-since', '2020-01-02'], env);
  const { items } = await inspect(env, (ledger) => ledger.lots(CUSTOMER));
  const lot = items.find(({ product_id }) => product_id === STOCK);
  assert.equal([lot?.distributor_id, lot?.confirmed_at], ['002', '2020-01-02']);
});

test("a NAV correction's adjustments are saved for review, and put the shares right", async () => {
  let date = '';
  const env = await exampleLedger((ledger) => ((date = daysAgo(ledger, 1)), ledger.trade(EXAMPLE)));
  const navs = csvFile('nav_date,nav', `${date},1.0000`);
  const saved = join(tempFolder(), 'review.csv');
  const correct = (...flags: string[]) => runCli(['import', 'navs', navs, '--product', STOCK, ...flags], env);

  assert.match((await correct('--adjustments', saved)).stderr, '--correct');
  assert.not.ok(existsSync(saved));
  assert.match((await correct('--correct', '--adjustments', navs)).stderr, 'it exists already');
  assert.match(readFileSync(navs, 'utf8'), date);

  const preview = await correct('--correct', '--dry-run', '--adjustments', saved);
  assert.match(preview.stdout, `would save to ${saved}: 1.`);
  assert.match(preview.stdout, /Shares as cash +Waiting\n.* -2672\.85 +0\.00 +0\.00 +0\.00\n/);
  assert.not.match(preview.stdout, 'import adjustments');
  assert.not.ok(existsSync(saved));

  // 50,784.10 buys that many shares at 1.0000, which is 2,672.85 fewer than at 0.9500.
  assert.match((await correct('--correct', '--adjustments', saved)).stdout, '-2672.85');
  assert.is((await runCli(['import', 'adjustments', saved], env)).code, 0);
  assert.is((await inspect(env, (ledger) => ledger.holdings(CUSTOMER))).items[0]?.qty, '50784.10');
});

test.run();
