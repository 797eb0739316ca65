import * as assert from 'uvu/assert';
import { allItems } from '../../src/domain/paging.js';
import { startUpkeep } from '../../src/features/operations/upkeep.js';
import { recordingEvents } from '../../src/domain/catalog/actions.js';
import { eventually } from '../support/eventually.js';
import { dividendOf, MONEY } from '../support/example.js';
import { CALLER, refusal } from '../support/ledger.js';
import { MONDAY, seedMovements, TUESDAY, WEDNESDAY } from '../support/movements.js';
import { BOND, seedAction, seedFunds, STOCK } from '../support/seed.js';
import { findMysql } from '../support/services.js';
import { dumpTables, linesIn } from '../support/tables.js';
import { onBothEngines } from './support.js';

const test = onBothEngines('dividends, splits, income, transfers and reversals', await findMysql());

test('they have rows, which a repair and a rebuild make again', async (open) => {
  const { ledger, sql, contents } = await open();
  const { tables, settings } = ledger.parts;
  const { converted, ordered, given, scaled, emptied, switched, stuck } = await seedMovements(ledger);
  assert.equal((await ledger.status({ wait: true })).problems, []);
  assert.equal((await ledger.verify()).discrepancies, []);

  const lines = linesIn(await dumpTables(settings));
  // 10,300.00 less 51.50 leaves 10,248.50. The top-up is 81.3373 − 30.6535, and 10,197.82 / 0.95 = 10,734.547.
  assert.equal(
    lines('core_movement', { date: MONDAY }, 'customer_id kind product_id qty cost cash fee reverses'),
    [
      `ann reversal ${BOND} 10000.00 10000.00 -10300.00 -51.50 convert_out`,
      `ann reversal ${STOCK} -10734.55 -10197.82 10197.82 -50.68 convert_in`,
      `ann reversal ${BOND} 100.00 100.00 -103.00 -0.52 redeem`,
      `ann transfer_out ${BOND} -6000.00 -6000.00 0.00 0.00 null`,
      `cy transfer_in ${BOND} 6000.00 6000.00 0.00 0.00 null`,
    ],
  );
  assert.equal(lines('core_movement', { date: TUESDAY }, 'customer_id kind qty cost cash').sort(), [
    'ann dividend 0.00 0.00 1200.00',
    'ann income 1.11 1.11 0.00',
    'ann transfer_out -1000.00 -1000.00 0.00',
    'bob dividend 50.00 50.00 0.00',
    'bob income 0.00 0.00 2.22',
    'bob split 1000.01 0.00 0.00',
    'cy dividend 0.00 0.00 300.00',
    'cy income 0.00 0.00 0.11',
  ]);
  assert.equal(lines('core_trade', { group_id: emptied }, 'amount income_paid net_amount'), [
    '20000.00 2.22 20002.22',
  ]);
  assert.equal(
    lines('risk_convert_detail', { convert_group_id: switched }, 'convert_amount income_paid in_amount'),
    ['1000.00 0.11 1000.11'],
  );
  assert.equal(lines('risk_convert_detail', { convert_group_id: converted }, 'status in_qty'), [
    'reversed 10734.55',
  ]);
  assert.equal(lines('risk_group', { group_id: converted }, 'status placed_at'), [
    'reversed 2026-03-02T02:00:00.000Z',
  ]);
  for (const table of ['risk_group', 'risk_order']) {
    assert.equal(lines(table, { group_id: ordered }, 'status'), ['reversed']);
    assert.equal(lines(table, { group_id: scaled }, 'status requested_qty'), ['pending 800.00']);
  }
  assert.equal(
    [...(await tables.pendingOrders())].map(({ group_id }) => group_id),
    [scaled],
  );
  assert.equal((await tables.ordersOfDay({ date: WEDNESDAY })).items, [scaled]);
  assert.equal(lines('risk_transfer', { group_id: given.group_id }, 'status receipt_id qty'), [
    `completed ${given.receipt_id} 6000.00`,
  ]);
  assert.equal(lines('core_action_step', {}, 'product_id ex_date status per_share ratio nav'), [
    `${STOCK} ${TUESDAY} declared null 2.000000000 null`,
    `${STOCK} ${TUESDAY} recorded null 2.000000000 0.4800`,
    `${STOCK} ${TUESDAY} finished null null null`,
    `${STOCK} ${WEDNESDAY} declared null 1.123456789 null`,
    `${STOCK} ${WEDNESDAY} withdrawn null null null`,
    `${BOND} ${TUESDAY} declared 0.050000000 null null`,
    `${BOND} ${TUESDAY} recorded 0.050000000 null 1.0000`,
    `${BOND} ${TUESDAY} finished null null null`,
  ]);
  assert.equal(lines('core_product_income', { date: TUESDAY }, 'income_per_10000 from_date compounds'), [
    `0.6123 ${TUESDAY} 1`,
  ]);
  assert.equal(lines('core_dividend_method', {}, 'customer_id method'), ['bob reinvest']);
  assert.equal(lines('core_account_status', {}, 'customer_id status'), ['dee closed']);
  assert.equal(
    [...new Set(lines('audit_log', { stream: 'catalog' }, 'decision'))]
      .filter((name) => /action|income|carry/.test(name))
      .sort(),
    [
      'action_declared',
      'action_finished',
      'action_recorded',
      'action_withdrawn',
      'carry_finished',
      'carry_recorded',
      'income_published',
    ],
  );

  const listed = async (filter: object) => {
    const found = [];
    for await (const item of allItems((page) => ledger.movements({ ...filter, ...page, limit: 2 })))
      found.push(item);
    return found;
  };
  const owners = async (filter: object) => (await listed(filter)).map((it) => `${it.customer_id} ${it.kind}`);
  assert.equal(await owners({ product_id: MONEY }), ['cy income', 'bob income', 'ann income']);
  assert.equal(await owners({ product_id: STOCK }), ['bob split', 'ann reversal']);
  assert.equal(await owners({ kind: 'transfer_out', from: TUESDAY }), ['ann transfer_out']);
  assert.equal(await owners({ customer_id: 'cy', to: MONDAY }), ['cy transfer_in']);

  const groups = new Set([scaled, stuck, ...(await listed({})).map(({ group_id }) => group_id)]);
  const whole = await contents();
  for (const table of ['core_movement', 'risk_transfer']) await sql(`DELETE FROM ${table}`);
  await sql("UPDATE risk_order SET requested_qty = '400.00' WHERE group_id = ?", scaled);
  for (const groupId of groups) {
    assert.is((await ledger.replay(groupId)).differences[0]?.check, 'table', groupId);
    assert.equal((await ledger.repair(groupId)).left, [], groupId);
  }
  assert.equal(await contents(), whole);
  await sql("UPDATE core_movement SET line = 9 WHERE kind = 'transfer_in'");
  assert.match((await ledger.repair(given.receipt_id)).left[0].kind, 'extra');
  await ledger.rebuild();
  assert.equal(await contents(), whole);
});

test('shares in transit stay in the total, status names them, and the upkeep delivers them', async (open) => {
  const { ledger, sql } = await open();
  const { tables } = ledger.parts;
  const { stuck } = await seedMovements(ledger);
  // 31,000 at the start, 50 reinvested and 1,000.11 converted in.
  const outstanding = async () => (await tables.outstandingShares([BOND], WEDNESDAY)).get(BOND);
  assert.equal([await outstanding(), await tables.holdingCount(BOND)], ['32050.11', 3]);
  assert.equal(await tables.transfersInTransit(), [
    { group_id: stuck, product_id: BOND, to_customer_id: 'dee', to_distributor_id: 'direct' },
  ]);
  ledger.clock.advance(60_000);
  const status = await ledger.status({ wait: true });
  assert.equal([status.transfers_in_transit, status.problems.length], [1, 1]);
  assert.match(
    status.problems[0],
    new RegExp(`${stuck} .* dee may still lack 1000.00 shares .* its key, g-2`),
  );

  await sql('DELETE FROM risk_transfer WHERE group_id = ?', stuck);
  assert.match(
    (await refusal(tables.transfersInTransit(), 'PROJECTION_BEHIND')).message,
    '0 of the 1 rows for transfers in transit',
  );
  await ledger.repair(stuck);

  const stop = startUpkeep(ledger.parts);
  await eventually(async () => assert.is((await ledger.group(stuck)).status, 'completed')).finally(stop);
  assert.equal([await outstanding(), await tables.holdingCount(BOND)], ['32050.11', 4]);
  assert.equal((await ledger.status({ wait: true })).problems, []);
  assert.equal(await sql('SELECT status FROM core_account_status'), [{ status: 'active' }]);
  const { discrepancies, notes } = await ledger.verify();
  assert.equal([discrepancies, notes], [[], []]);
});

test.on(
  'SQLite',
  'status names an action that is overdue, and one that a run left unfinished',
  async (open) => {
    const { ledger } = await open();
    await seedFunds(ledger);
    await seedAction(ledger, BOND, dividendOf(TUESDAY, '0.0500'));
    ledger.clock.set(`${WEDNESDAY}T10:00:00`);
    assert.equal((await ledger.status()).problems, []);
    ledger.clock.set('2026-03-06T10:00:00');
    assert.match(
      (await ledger.status()).problems.join(),
      /dividend .* has not been run.* confirm --date 2026-03-03/,
    );
    await ledger.parts.core.changeCatalog(CALLER, (catalog) =>
      recordingEvents(catalog, BOND, TUESDAY, '1.0000'),
    );
    const { problems, overdue_actions } = await ledger.status();
    assert.match(problems.join(), 'has not reached every holding');
    assert.equal(overdue_actions, [
      { product_id: BOND, kind: 'dividend', ex_date: TUESDAY, status: 'recorded' },
    ]);
    await ledger.confirm({ date: TUESDAY });
    assert.equal((await ledger.status()).problems, []);
  },
);

test.run();
