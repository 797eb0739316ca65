import * as assert from 'uvu/assert';
import { compareGroup } from '../../src/stores/tables/compare/index.js';
import { refusal } from '../support/ledger.js';
import { BOND, CUSTOMER } from '../support/seed.js';
import { findMysql } from '../support/services.js';
import { convert, convertMany, keepTrading, onBothEngines, seedHistory } from './support.js';

const test = onBothEngines('comparing the tables with the log', await findMysql());

test('true tables have no differences, whether empty, current or behind', async (open) => {
  const { ledger, differences, catchUp } = await open();
  assert.equal(await differences(), []);
  const groups = await seedHistory(ledger);
  await catchUp();
  assert.equal(await differences(), []);
  await convert(ledger);
  assert.equal(await differences(), []);
  for (const id of Object.values(groups)) assert.equal(await compareGroup(ledger.parts, id), []);
});

test('an altered cell is located, and both comparisons say the same', async (open) => {
  const { ledger, sql, differences, catchUp } = await open();
  const { small } = await seedHistory(ledger);
  await catchUp();
  await sql(
    "UPDATE core_share_lot SET remain_qty = '1.00' WHERE customer_id = ? AND lot_id = 'L2'",
    CUSTOMER,
  );
  const expected = {
    projection: 'core',
    table: 'core_share_lot',
    key: { customer_id: CUSTOMER, lot_id: 'L2' },
    kind: 'different',
    column: 'remain_qty',
    // 35,000 shares take all 30,000 of the older lot, and 5,000 of this one's 20,000.
    expected: '15000.00',
    actual: '1.00',
    customer_id: CUSTOMER,
    group_id: small,
    mend: `fund-ledger replay ${small} --repair`,
    mend_i18n: { key: 'mend.repair', params: { group_id: small } },
  };
  assert.equal(await differences(), [expected]);
  assert.equal(await compareGroup(ledger.parts, small), [expected]);
});

test('missing and extra rows are found at both ends of a table, and across pages, and no others', async (open) => {
  const { ledger, sql, differences, catchUp } = await open();
  const { large } = await seedHistory(ledger);
  await convertMany(ledger, 1000);
  await catchUp();
  assert.equal(await compareGroup(ledger.parts, large), []);
  const ids = (await sql('SELECT trade_id FROM core_trade ORDER BY trade_id')).map((row) => row.trade_id);
  const lost = [ids[0], ids[999], ids[1000], ids.at(-1)];
  await sql('DELETE FROM core_trade WHERE trade_id IN (?, ?, ?, ?)', ...lost);
  for (const customer of ['!', 'cust-1001', '终']) {
    await sql(
      "INSERT INTO core_holding VALUES (?, ?, '1.00', '1.00', NULL, '2026-03-02', NULL)",
      customer,
      BOND,
    );
  }
  assert.equal(
    (await differences()).map(({ kind, key, mend }) => [kind, Object.values(key)[0], mend.split(' ')[1]]),
    [
      ...lost.map((id) => ['missing', id, 'replay']),
      ...['!', 'cust-1001', '终'].map((id) => ['extra', id, 'rebuild']),
    ],
  );
});

test('what repair cannot reach is left to a rebuild', async (open) => {
  const { ledger, sql, differences, catchUp } = await open();
  const { small } = await seedHistory(ledger);
  await catchUp();
  await sql("UPDATE core_customer SET name = 'Other' WHERE customer_id = 'rich'");
  await sql(
    "UPDATE audit_log SET actor = 'other' WHERE group_id = ? AND decision = 'convert_completed'",
    small,
  );
  await sql('DROP TABLE core_convert_lot_detail');
  assert.equal(
    (await differences()).map(({ table, kind, column, mend }) => [table, kind, column, mend]),
    [
      ['core_convert_lot_detail', 'missing', null, 'fund-ledger rebuild core'],
      ['core_customer', 'different', 'name', 'fund-ledger rebuild reference'],
      ['audit_log', 'different', 'actor', 'fund-ledger rebuild risk'],
    ],
  );
});

test('a checkpoint from another log is one difference', async (open) => {
  const { ledger, sql, differences, catchUp } = await open();
  const { small } = await seedHistory(ledger);
  await catchUp();
  await sql("UPDATE core_checkpoint SET hash = 'other'");
  for (const found of [await differences(), await compareGroup(ledger.parts, small)]) {
    assert.equal(
      found.map(({ table, mend }) => [table, mend]),
      [['core_checkpoint', 'fund-ledger rebuild core']],
    );
    assert.match(String(found[0]?.actual), 'another log');
  }
});

test('there is no false alarm while trades are made and projected', async (open) => {
  const { ledger, differences } = await open({ projections: true });
  const { large } = await seedHistory(ledger);
  const stop = keepTrading(ledger);
  try {
    for (let round = 0; round < 4; round++) {
      const found = Promise.all([
        differences(),
        compareGroup(ledger.parts, large),
        ledger.parts.tables.catchUp(),
      ]);
      assert.equal(await found, [[], [], undefined]);
    }
  } finally {
    assert.ok((await stop()) > 0);
  }
});

test.on('MySQL', 'tables that cannot be reached are an error, and no difference', async (open) => {
  const { ledger, differences } = await open({ settings: { MYSQL_CORE_RO_PASSWORD: 'wrong' } });
  const { small } = await seedHistory(ledger);
  await refusal(differences(), 'PROJECTION_BEHIND');
  await refusal(compareGroup(ledger.parts, small), 'PROJECTION_BEHIND');
});

test.run();
