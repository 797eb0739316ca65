import { join } from 'node:path';
import Database from 'better-sqlite3';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { replaySchema } from '../../src/features/audit/schemas.js';
import { policyEvents } from '../../src/domain/catalog/changes.js';
import { DEFAULT_POLICY } from '../../src/domain/policy.js';
import { allItems } from '../../src/domain/paging.js';
import { CALLER, openTestLedger, refusal, resultOf } from '../support/ledger.js';
import {
  BOND,
  CUSTOMER,
  EXAMPLE,
  seedCustomer,
  seedExample,
  seedFund,
  seedFunds,
  seedNav,
  STOCK,
} from '../support/seed.js';
import { withTables } from '../support/seeded.js';
import { busyLedger } from './busy-ledger.js';
import { eventsOf, ledgerOf, rehashed, withText, type Event } from './forgery.js';

async function example() {
  const ledger = await openTestLedger({ settings: await withTables() });
  await seedExample(ledger);
  const result = await resultOf(ledger.trade(EXAMPLE));
  return { ledger, result, groupId: result.group_id, events: await eventsOf(ledger) };
}

async function replayIn(events: Event[], groupId: string) {
  const ledger = await ledgerOf(events);
  return ledger.replay(groupId).finally(() => ledger.close());
}

test('the main example replays to 53456.95 shares', async () => {
  const { ledger, result, groupId } = await example();
  const replay = await ledger.replay(groupId);
  const events = await ledger.groupEvents(groupId);
  await ledger.close();
  assert.is(replay.recomputed?.in_qty, '53456.95');
  const same = { recorded: result, recomputed: result, differences: [], later_corrections: [], income: null };
  assert.equal(replay, { ok: true, group_id: groupId, events, ...same });
  replaySchema.parse(replay);
});

test('every group of a busy week replays, whatever became of it', async () => {
  const ledger = await busyLedger(8, 3);
  const statuses = new Set();
  for await (const { group_id, status } of allItems((page) => ledger.groups(page))) {
    const { differences, recomputed, events } = await ledger.replay(group_id);
    assert.equal(differences, []);
    assert.equal([recomputed, events], [await ledger.group(group_id), await ledger.groupEvents(group_id)]);
    statuses.add(status);
  }
  await ledger.close();
  assert.equal([...statuses].sort(), ['blocked', 'cancelled', 'completed', 'expired', 'failed']);
});

test('later fees, NAVs, policy and trades do not move it, and a corrected NAV is pointed out', async () => {
  const { ledger, result, groupId } = await example();
  ledger.clock.set('2026-03-03T20:00:00');
  const fees = [{ min_hold_days: 0, max_hold_days: null, rate: '0.0900' }];
  await seedFund(ledger, BOND, {
    nav: '1.1000',
    fees,
    subscribe_fee_rate: '0.0010',
    effectiveFrom: '2026-01-01',
  });
  await ledger.parts.core.changeCatalog(CALLER, (catalog, now) =>
    policyEvents(catalog, { ...DEFAULT_POLICY, CONVERT_DIFF_FEE_MODE: 'rate_diff' }, now),
  );
  await seedNav(ledger, STOCK, '2026-03-01', '0.9510');
  await ledger.trade({ customer_id: CUSTOMER, trade_type: 'redeem', product_id: STOCK, qty: '5' });
  const replay = await ledger.replay(groupId);
  await seedNav(ledger, STOCK, '2026-03-01', '0.9500');
  const correctedBack = await ledger.replay(groupId);
  await ledger.close();
  assert.equal([replay.differences, replay.recomputed], [[], result]);
  const correction = {
    product_id: STOCK,
    nav_date: '2026-03-01',
    priced_nav: '0.9500',
    corrected_nav: '0.9510',
  };
  assert.equal(replay.later_corrections, [
    { ...correction, corrected_at: '2026-03-03T12:00:00.000Z', corrected_by: 'test' },
  ]);
  assert.equal(correctedBack.later_corrections, []);
});

test('a wrong lot order is caught, though every sum is right', async () => {
  const ledger = await openTestLedger();
  await seedFunds(ledger);
  await seedCustomer(ledger, CUSTOMER, [
    [BOND, '100', '2026-01-05'],
    [BOND, '100', '2026-01-06'],
  ]);
  const { group_id } = await resultOf(ledger.trade({ ...EXAMPLE, qty: '50' }));
  let events = await eventsOf(ledger);
  await ledger.close();
  events = withText(
    events,
    'LotsDebited',
    '"L1","confirmed_at":"2026-01-05"',
    '"L2","confirmed_at":"2026-01-06"',
  );
  events = withText(events, 'LotsDebited', '"hold_days":56', '"hold_days":55');
  const { ok, differences, recorded, recomputed } = await replayIn(rehashed(events), group_id);
  assert.equal([ok, recorded?.in_qty], [false, recomputed?.in_qty]);
  const [first] = differences;
  assert.equal(
    [first?.field, first?.recorded, first?.expected],
    ['LotsDebited.lots[0].lot.lot_id', 'L2', 'L1'],
  );
});

test('a wrong rate is caught, though every sum is right', async () => {
  const { ledger, groupId, events } = await example();
  await ledger.close();
  // The trade was priced at 0.5%, where this schedule says 0.6%.
  const { differences } = await replayIn(
    rehashed(withText(events, 'RedemptionFeesSet', '0.0050', '0.0060')),
    groupId,
  );
  assert.equal(
    differences.slice(0, 2).map(({ field, expected }) => [field, expected]),
    [
      ['LotsDebited.redeem_fee', '494.40'],
      ['LotsDebited.net_amount', '51005.60'],
    ],
  );
  assert.ok(
    differences.some((it) => it.field === 'LotsDebited.lots[0].fee_rate' && it.recorded === '0.0050'),
  );
});

test('a broken hash is located, where trading refuses the stream', async () => {
  const { ledger, groupId, events } = await example();
  await ledger.close();
  const { ok, differences } = await replayIn(
    withText(events, 'CustomerRegistered', 'Customer', 'Client'),
    groupId,
  );
  const [first] = differences;
  assert.equal([ok, first?.check, first?.customer_id, first?.revision], [false, 'chain', CUSTOMER, 0]);
});

test('a wrong row is a difference until it is repaired', async () => {
  const { ledger, groupId } = await example();
  await ledger.parts.tables.catchUp();
  const db = new Database(join(ledger.env.LEDGER_DATA_DIR, 'core.db'));
  db.exec(`UPDATE core_trade SET qty = '1.00' WHERE trade_type = 'subscribe'`).close();
  const { differences } = await ledger.replay(groupId);
  await ledger.repair(groupId);
  const { ok } = await ledger.replay(groupId);
  await ledger.close();
  assert.equal(
    differences.map(({ field, recorded, expected, mend }) => [field, recorded, expected, mend]),
    [['core_trade.qty', '1.00', '53456.95', `fund-ledger replay ${groupId} --repair`]],
  );
  assert.ok(ok);
});

test('an unknown group is not found', async () => {
  const { ledger } = await example();
  await refusal(ledger.replay(`CNV-${CUSTOMER}-${'0'.repeat(20)}`), 'GROUP_NOT_FOUND');
  await refusal(ledger.replay('nonsense'), 'GROUP_NOT_FOUND');
  await ledger.close();
});

test.run();
