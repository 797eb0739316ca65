import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import Database from 'better-sqlite3';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { copyOf } from '../audit/forgery.js';
import { openTestLedger, type TestLedger } from '../support/ledger.js';
import { BOND, seedCustomer, seedFunds, STOCK } from '../support/seed.js';
import { sourceOf } from './sources.js';

const fixture = (version: string) =>
  openTestLedger({
    settings: {
      LEDGER_DATA_DIR: copyOf(fileURLToPath(new URL(`../fixtures/${version}/data`, import.meta.url))),
    },
  });

async function sources(ledger: TestLedger, date: string) {
  return [
    await sourceOf(ledger, (source) => ledger.report({ from: date, to: date, source })),
    await sourceOf(ledger, (source) => ledger.settlement({ date, source })),
    await sourceOf(ledger, (source) => ledger.register(BOND, { as_of: date, source })),
    await sourceOf(ledger, (source) => ledger.register(BOND, { source })),
  ].join(' ');
}

const FAST = 'tables tables tables tables';

for (const version of ['0.1.0', '0.2.0']) {
  test(`the books of a data folder of ${version} come from its tables, and are those of its log`, async () => {
    const ledger = await fixture(version);
    try {
      for (const date of ['2026-03-02', '2026-03-05', '2026-03-10'])
        assert.is(await sources(ledger, date), FAST);
      assert.ok((await ledger.settlement({ date: '2026-03-05' })).items.length > 0);
    } finally {
      await ledger.close();
    }
  });
}

test('the log answers whatever a lost or altered row would have spoilt', async () => {
  const ledger = await fixture('0.2.0');
  await ledger.parts.tables.catchUp();
  const db = new Database(join(ledger.env.LEDGER_DATA_DIR, 'core.db'));
  const ofFund = `product_id = '${BOND}'`;
  const [ALL, REGISTERS] = ['log log log log', 'tables tables log log'];
  const swap = "CASE customer_id WHEN 'CUST-1' THEN 'CUST-LOW' ELSE customer_id END";
  try {
    for (const [table, statement, expected] of [
      ['core_posting_sum', `DELETE FROM % WHERE ${ofFund}`, ALL],
      ['core_posting_sum', `DELETE FROM % WHERE part = '2025'`, ALL],
      ['core_posting_sum', `DELETE FROM % WHERE parent = '2026-03-09'`, 'log log log tables'],
      ['core_posting_sum', `UPDATE % SET fee = '1' WHERE parent = '2026-03-09'`, 'log log log tables'],
      ['core_posting_sum', `UPDATE % SET cash = 'x' WHERE part = '2026-03'`, 'log log log tables'],
      ['core_distributor_holding', `DELETE FROM % WHERE customer_id = 'CUST-1'`, REGISTERS],
      ['core_customer', `DELETE FROM % WHERE customer_id = 'CUST-1'`, REGISTERS],
      ['core_trade', `DELETE FROM % WHERE trade_date > '2026-03-09'`, 'tables tables log tables'],
      ['core_trade', `UPDATE % SET customer_id = ${swap}`, 'tables tables log tables'],
    ]) {
      db.exec(`CREATE TEMP TABLE kept AS SELECT * FROM ${table}; ${statement.replace('%', table)}`);
      assert.is(await sources(ledger, '2026-03-09'), expected, statement);
      db.exec(`DELETE FROM ${table}; INSERT INTO ${table} SELECT * FROM kept; DROP TABLE kept`);
    }
    assert.is(await sources(ledger, '2026-03-09'), FAST);
    db.exec('DROP TABLE core_posting_sum');
    assert.is(await sources(ledger, '2026-03-09'), ALL);
  } finally {
    db.close();
    await ledger.close();
  }
});

test('a lot that was used before its date counts from that use, and a backdated adjustment from its date', async () => {
  const ledger = await openTestLedger();
  try {
    await seedFunds(ledger);
    await seedCustomer(ledger, 'OLD', [[BOND, '1000', 400]]);
    await seedCustomer(ledger, 'EARLY', [[BOND, '500', -1]]);
    const funds = { from_product_id: BOND, to_product_id: STOCK };
    await ledger.trade({ customer_id: 'EARLY', trade_type: 'convert', ...funds, qty: '100' });
    ledger.clock.set('2026-03-06T10:00:00');
    const row = { adjustment_id: 'A', customer_id: 'OLD', product_id: BOND, reason: 'A correction' };
    await ledger.importFile({ kind: 'adjustments', content: [{ ...row, date: '2026-03-04', qty: '-7.00' }] });

    const closing = async (to: string) =>
      (await ledger.report({ from: to, to })).funds.find(({ product_id }) => product_id === BOND)
        ?.closing_qty;
    assert.equal([await closing('2026-03-01'), await closing('2026-03-02')], ['1000.00', '1400.00']);
    assert.equal([await closing('2026-03-03'), await closing('2026-03-04')], ['1400.00', '1393.00']);
    assert.is(await sources(ledger, '2026-03-02'), 'log tables log tables');
    assert.is(await sources(ledger, '2026-03-04'), FAST);
  } finally {
    await ledger.close();
  }
});

test.run();
