import * as assert from 'uvu/assert';
import { sourceOf } from '../books/sources.js';
import { redemptionFeeEvents } from '../../src/domain/catalog/changes.js';
import { CALLER, refusal, resultOf, type TestLedger } from '../support/ledger.js';
import { redeem, subscribe } from '../support/scenario.js';
import { BOND, seedCustomer, seedDistributors, seedFund, seedFunds, seedNav } from '../support/seed.js';
import { findMysql } from '../support/services.js';
import { dumpTables, linesIn } from '../support/tables.js';
import { onBothEngines, type Rig } from './support.js';

const test = onBothEngines('distributors, and orders that are deferred or moved', await findMysql());
const [MONDAY, TUESDAY, WEDNESDAY] = ['2026-03-02', '2026-03-03', '2026-03-04'];

/**
 * BOND has 10,500 shares. On Monday 500 are redeemed at once, and half of the 5,000 that are ordered out.
 * That evening the market is closed for Tuesday.
 */
async function dealOverClosure({ ledger, catchUp }: Rig) {
  await seedFunds(ledger);
  await seedFund(ledger, 'LOCKED', { lock_days: 10, family_id: 'F', share_class: 'A' });
  await seedFund(ledger, 'UNPRICED');
  await seedDistributors(ledger, 'BANK');
  await seedCustomer(ledger, 'ann', [
    [BOND, '6000', '2024-12-31'],
    [BOND, '3000', '2025-01-15', '3300', 'BANK'],
  ]);
  await seedCustomer(ledger, 'bob', [[BOND, '1000', '2025-02-01', '1000', 'BANK']], {
    holder_type: 'institution',
  });
  await seedCustomer(ledger, 'Zed', [[BOND, '500', '2025-01-31']]);
  await ledger.trade(redeem('500', { customer_id: 'Zed' }));
  const place = async (input: Parameters<TestLedger['placeOrder']>[0]) =>
    (await resultOf(ledger.placeOrder(input))).group_id;
  const atBank = { customer_id: 'bob', distributor_id: 'BANK', applied_at: `${MONDAY}T09:30:00+08:00` };
  const cut = await place(redeem('4000', { customer_id: 'ann' }));
  const lapsed = await place(redeem('1000', { ...atBank, on_large_redemption: 'cancel' }));
  const redated = await place(subscribe('1003', { ...atBank, product_id: 'LOCKED' }));
  const waiting = await place(subscribe('100', { customer_id: 'Zed', product_id: 'UNPRICED' }));
  ledger.clock.set(`${MONDAY}T20:00:00`);
  await seedNav(ledger, BOND, MONDAY, '1.1');
  await seedNav(ledger, 'LOCKED', MONDAY, '1');
  await ledger.confirm({ date: MONDAY, ratios: { [BOND]: '0.5' } });
  const deferred = (await ledger.group(cut)).deferred_to!;
  await ledger.importFile({ kind: 'calendar', content: Buffer.from(`date\n2026-01-01\n${TUESDAY}\n`) });
  await catchUp();
  return { cut, lapsed, redated, waiting, deferred };
}

async function holders(ledger: TestLedger, productId: string) {
  const pages: string[][] = [];
  for await (const page of ledger.parts.tables.holdingsOf(productId))
    pages.push(page.map((each) => `${each.customer_id} ${each.distributor_id}`));
  return pages;
}

async function outstanding(ledger: TestLedger, before: string, productId = BOND) {
  return (await ledger.parts.tables.outstandingShares([productId, 'UNKNOWN'], before)).get(productId);
}

async function assertSound({ ledger }: Rig) {
  assert.equal((await ledger.status({ wait: true })).problems, []);
  assert.equal((await ledger.verify()).discrepancies, []);
}

test('the rows and the lists show them', async (open) => {
  const rig = await open();
  const { ledger } = rig;
  const { tables, core, settings } = ledger.parts;
  const { cut, lapsed, redated, waiting, deferred } = await dealOverClosure(rig);
  const free = [{ change: [{ min_hold_days: 0, max_hold_days: null, rate: '0.0000' }], effectiveFrom: null }];
  await core.changeCatalog(CALLER, (catalog, now) =>
    redemptionFeeEvents(catalog, 'UNPRICED', free, now, 'institution'),
  );
  await assertSound(rig);

  const lines = linesIn(await dumpTables(settings));
  const ann = { customer_id: 'ann' };
  assert.equal(lines('core_holding', ann, 'qty cost_amount market_value'), ['7000.00 7300.00 7700.00']);
  assert.equal(lines('core_distributor_holding', ann, 'distributor_id qty cost_amount'), [
    'BANK 3000.00 3300.00',
    'direct 4000.00 4000.00',
  ]);
  assert.equal(
    lines('core_share_lot', { product_id: 'LOCKED' }, 'distributor_id remain_qty confirmed_at unlocks_on'),
    [`BANK 1000.00 ${WEDNESDAY} 2026-03-14`],
  );
  assert.equal(lines('core_trade', { group_id: lapsed }, 'distributor_id qty'), ['BANK 500.00']);
  assert.equal(lines('core_distributor', {}, 'distributor_id active'), ['BANK 1', 'direct 1']);
  assert.equal(lines('core_product', { family_id: 'F' }, 'share_class lock_days'), ['A 10']);
  assert.equal(lines('core_fee_rule', { holder_type: 'institution' }, 'product_id'), ['UNPRICED']);
  for (const table of ['core_customer', 'risk_customer_history'])
    assert.equal(lines(table, { holder_type: 'institution' }, 'customer_id'), ['bob']);
  assert.is(lines('audit_log', { decision: 'distributors_set' }, 'at').length, 1);
  assert.equal(lines('risk_moved_confirmation', { group_id: redated }, 'confirmed_at'), [WEDNESDAY]);
  assert.equal(lines('risk_order', { group_id: waiting }, 'status trade_date confirm_date'), [
    `pending ${MONDAY} ${WEDNESDAY}`,
  ]);
  for (const table of ['risk_order', 'risk_group']) {
    assert.equal(lines(table, { group_id: cut }, 'deferred_to lapsed_qty'), [`${deferred} null`]);
    assert.equal(lines(table, { group_id: lapsed }, 'distributor_id applied_at lapsed_qty'), [
      'BANK 2026-03-02T01:30:00.000Z 500.00',
    ]);
    assert.equal(lines(table, { group_id: deferred }, 'status trade_date requested_qty deferred_from'), [
      `moved ${TUESDAY} 2000.00 ${cut}`,
      `pending ${WEDNESDAY} 2000.00 ${cut}`,
    ]);
  }

  const idsOf = (items: readonly { group_id: string }[]) => items.map(({ group_id }) => group_id);
  assert.equal(idsOf([...(await tables.pendingOrders())]), [waiting, deferred]);
  assert.equal((await tables.ordersOfDay({ date: TUESDAY })).items, []);
  assert.equal((await tables.ordersOfDay({ date: WEDNESDAY })).items, [deferred]);
  assert.is((await tables.ordersOfDay({ date: MONDAY })).items.length, 4);
  assert.equal(idsOf((await tables.groups(ann)).items), [deferred, cut]);
  assert.equal(idsOf((await tables.groups({ from: TUESDAY })).items), [deferred]);
  assert.equal(idsOf((await tables.groups({ distributor_id: 'BANK' })).items), [redated, lapsed]);

  ledger.clock.set(`${WEDNESDAY}T20:00:00`);
  await seedNav(ledger, BOND, WEDNESDAY, '1.1');
  await ledger.confirm({ date: WEDNESDAY });
  assert.equal(idsOf([...(await tables.pendingOrders())]), [waiting]);
  await assertSound(rig);
  const projected = await rig.contents();
  await ledger.rebuild();
  assert.equal(await rig.contents(), projected);
});

test('replay finds what is wrong with their rows, and repair mends it', async (open) => {
  const rig = await open();
  const { ledger, sql } = rig;
  const { deferred, ...others } = await dealOverClosure(rig);
  for (const id of [deferred, ...Object.values(others)])
    assert.equal((await ledger.replay(id)).differences, []);
  const sound = await rig.contents();

  await sql('DELETE FROM risk_group WHERE group_id = ?', deferred);
  await sql("UPDATE risk_order SET status = 'pending' WHERE group_id = ?", deferred);
  await sql('DELETE FROM risk_moved_confirmation WHERE group_id = ?', others.redated);
  await sql("UPDATE core_share_lot SET confirmed_at = ? WHERE product_id = 'LOCKED'", TUESDAY);
  await refusal(ledger.parts.tables.pendingOrders(), 'PROJECTION_BEHIND');
  assert.equal(
    [...new Set((await rig.differences()).map(({ mend }) => mend))].sort(),
    [deferred, others.redated].map((id) => `fund-ledger replay ${id} --repair`),
  );
  for (const id of [deferred, others.redated]) {
    assert.not.ok((await ledger.replay(id)).ok);
    assert.ok((await ledger.repair(id)).ok);
  }
  assert.equal(await rig.contents(), sound);

  await sql("UPDATE risk_group SET revision = 99 WHERE status = 'moved'");
  const { left } = await ledger.repair(deferred);
  assert.equal(
    left.map(({ table, kind, key }) => [table, kind, key.revision]),
    [['risk_group', 'extra', 99]],
  );
});

test.on(
  'SQLite',
  'an order that is deferred, and has no later decision, is repaired by its own id',
  async (open) => {
    const rig = await open();
    const { ledger } = rig;
    await seedFunds(ledger);
    await seedCustomer(ledger, 'ann', [[BOND, '1000', 400]]);
    const { group_id } = await resultOf(ledger.placeOrder(redeem('800', { customer_id: 'ann' })));
    ledger.clock.set(`${MONDAY}T20:00:00`);
    await seedNav(ledger, BOND, MONDAY, '1');
    await ledger.confirm({ date: MONDAY, ratios: { [BOND]: '0.5' } });
    const deferred = (await ledger.group(group_id)).deferred_to!;
    await rig.catchUp();
    await rig.sql('DELETE FROM risk_order WHERE group_id = ?', deferred);
    assert.equal(
      (await rig.differences()).map(({ group_id }) => group_id),
      [deferred],
    );
    assert.is((await ledger.repair(deferred)).written.length, 1);
    await assertSound(rig);
  },
);

test('the shares before a date and the holders are right, or else refused', async (open) => {
  const rig = await open();
  const { ledger, sql } = rig;
  await dealOverClosure(rig);
  const expected = {
    '2024-12-31': '0.00',
    '2025-01-01': '6000.00',
    '2025-01-31': '9000.00',
    '2025-02-01': '9500.00',
    '2025-06-01': '10500.00',
    [MONDAY]: '10500.00',
    [TUESDAY]: '7500.00',
    '2030-01-01': '7500.00',
  };
  const assertRight = async () => {
    for (const [date, qty] of Object.entries(expected)) assert.is(await outstanding(ledger, date), qty, date);
    assert.is(await outstanding(ledger, TUESDAY, 'LOCKED'), '1000.00');
    assert.equal(await holders(ledger, BOND), [['Zed direct', 'ann BANK', 'ann direct', 'bob BANK']]);
    assert.is(await ledger.parts.tables.holdingCount(BOND), 4);
    assert.is(
      await sourceOf(ledger, (source) => ledger.report({ from: MONDAY, to: MONDAY, source })),
      'tables',
    );
    assert.is(
      await sourceOf(ledger, (source) => ledger.register(BOND, { as_of: '2026-03-01', source })),
      'tables',
    );
    assert.equal(await holders(ledger, 'UNPRICED'), []);
  };
  const assertRefused = async (question: Promise<unknown>) =>
    assert.match((await refusal(question, 'PROJECTION_BEHIND')).message, 'rebuild core');
  await assertRight();
  // Counting the log again must not count anything twice.
  await sql('DELETE FROM core_checkpoint');
  await assertRight();

  await sql("DELETE FROM core_distributor_holding WHERE customer_id = 'ann' AND distributor_id = 'BANK'");
  await assertRefused(holders(ledger, BOND));
  await assertRefused(ledger.parts.tables.holdingCount(BOND));
  for (const period of [MONDAY, '2026-03', '2025', 'always']) {
    await sql('DELETE FROM core_posting_sum WHERE product_id = ? AND part = ?', BOND, period);
    await assertRefused(outstanding(ledger, TUESDAY));
    await sql('DELETE FROM core_checkpoint');
    assert.is(await outstanding(ledger, TUESDAY), '7500.00');
  }
  await sql('DELETE FROM core_posting_sum WHERE product_id = ?', BOND);
  await assertRefused(outstanding(ledger, TUESDAY));
  assert.match((await ledger.status()).problems.join(), 'core_posting_sum has lost rows');
  await ledger.rebuild({ name: 'core' });
  await assertRight();
});

test("a fund's shares are exact beyond what a column of amounts holds", async (open) => {
  const { ledger } = await open();
  await seedFund(ledger, 'HUGE', { nav: null });
  const ids = Array.from({ length: 101 }, (_, index) => `c${index}`);
  await Promise.all(ids.map((id) => seedCustomer(ledger, id, [['HUGE', '999999999999999.99', 1, '1']])));
  assert.is(await outstanding(ledger, MONDAY, 'HUGE'), '100999999999999998.99');
  assert.is(await ledger.parts.tables.holdingCount('HUGE'), 101);
});

test.on(
  'SQLite',
  'holdings come once each over several pages, and a loss between two leaves nobody out',
  async (open) => {
    const { ledger, sql, catchUp } = await open();
    await catchUp();
    // Three emptied holdings each, so that a page ends among one customer's.
    await sql(`INSERT INTO core_distributor_holding
    WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 5999)
    SELECT 'F', 'c' || (1000 + i / 3), 'd' || (i % 3), '0.00', '0.00', NULL, '${MONDAY}', NULL FROM n`);
    const pages = await holders(ledger, 'F');
    assert.is(pages.length, 2);
    assert.equal(
      pages.flat(),
      Array.from({ length: 6000 }, (_, index) => `c${1000 + Math.floor(index / 3)} d${index % 3}`),
    );
    let found = 0;
    for await (const page of ledger.parts.tables.holdingsOf('F')) {
      found += page.length;
      await sql("DELETE FROM core_distributor_holding WHERE customer_id = 'c2999'");
    }
    assert.is(found, 6000);
  },
);

test.run();
