import * as assert from 'uvu/assert';
import { openTestLedger, refusal, resultOf, type TestLedger } from '../support/ledger.js';
import {
  assertHas,
  convert,
  eventTypes,
  holdingOf,
  redeem,
  scenarios,
  subscribe,
} from '../support/scenario.js';
import { BOND, CUSTOMER, seedCalendar, seedCustomer, seedFund, seedNav, STOCK } from '../support/seed.js';

const scenario = scenarios('orders');

// The Shanghai exchange's closures around National Day 2026.
const CLOSURES = [
  '2026-01-01',
  '2026-09-25',
  '2026-10-01',
  '2026-10-02',
  '2026-10-05',
  '2026-10-06',
  '2026-10-07',
  '2027-01-01',
];

async function endDay(ledger: TestLedger, date: string) {
  ledger.clock.set(`${date}T20:00:00`);
  await seedNav(ledger, BOND, date, '1');
  return ledger.confirm({ date });
}

scenario('the trade date follows the cut-off and the calendar', async (ledger) => {
  await seedCalendar(ledger, CLOSURES);
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]]);
  for (const [placed, trade_date, confirm_date] of [
    ['2026-03-02T14:59:59', '2026-03-02', '2026-03-03'],
    ['2026-03-02T15:00:00', '2026-03-03', '2026-03-04'],
    ['2026-03-06T14:59:59', '2026-03-06', '2026-03-09'],
    ['2026-03-07T10:00:00', '2026-03-09', '2026-03-10'],
    ['2026-09-30T14:00:00', '2026-09-30', '2026-10-08'],
    ['2026-09-30T15:00:00', '2026-10-08', '2026-10-09'],
    ['2026-12-31T14:00:00', '2026-12-31', '2027-01-04'],
    ['2026-12-31T16:00:00', '2027-01-04', '2027-01-05'],
  ]) {
    ledger.clock.set(placed!);
    const cancel_until = `${trade_date}T07:00:00.000Z`;
    assertHas(await resultOf(ledger.placeOrder(redeem('1'))), {
      status: 'pending',
      trade_date,
      confirm_date,
      cancel_until,
    });
  }
  ledger.clock.set('2027-12-31T10:00:00');
  await refusal(ledger.placeOrder(redeem('1')), 'CALENDAR_NOT_COVERED');
});

scenario('a day whose NAV is already known takes no more orders or cancels', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]]);
  const { group_id } = await resultOf(ledger.placeOrder(convert('1')));
  await seedNav(ledger, STOCK, '2026-03-02', '0.96');
  assertHas(await resultOf(ledger.placeOrder(convert('1'))), { trade_date: '2026-03-03' });
  assertHas(await resultOf(ledger.placeOrder(redeem('1'))), { trade_date: '2026-03-02' });
  await refusal(ledger.cancel(group_id), 'STATE_CONFLICT');
});

scenario('a conversion is confirmed on the later of its two funds’ days', async (ledger) => {
  await seedFund(ledger, 'QDII', { confirm_days: 2 });
  await seedCustomer(ledger, CUSTOMER, [
    [BOND, '100', 400],
    ['QDII', '100', 400],
  ]);
  assertHas(await ledger.quote(convert('1', { to_product_id: 'QDII' }), 'order'), {
    confirmed_at: '2026-03-04',
    estimated: true,
  });
  assertHas(await ledger.quote(convert('1', { from_product_id: 'QDII' }), 'order'), {
    confirmed_at: '2026-03-04',
  });
});

for (const [bought, sold, hold_days, fee_rate] of [
  ['2026-03-02', '2026-03-09', 7, '0.0100'],
  ['2026-09-30', '2026-10-09', 4, '0.0150'],
] as const) {
  scenario(`bought ${bought} and sold ${sold} is ${hold_days} days`, async (ledger) => {
    await seedCalendar(ledger, CLOSURES);
    await seedCustomer(ledger, CUSTOMER);
    ledger.clock.set(`${bought}T10:00:00`);
    await ledger.placeOrder(subscribe('1003'));
    await endDay(ledger, bought);
    ledger.clock.set(`${sold}T10:00:00`);
    const { group_id } = await resultOf(ledger.placeOrder(redeem('1000')));
    await endDay(ledger, sold);
    const result = await ledger.group(group_id);
    assertHas(result.lot_breakdown![0], { hold_days, fee_rate });
    assertHas(result, { status: 'completed', confirm_basis: 'trading_calendar', out_nav_date: sold });
  });
}

scenario('a new lot can be ordered out from T+2', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER);
  await ledger.placeOrder(subscribe('1003'));
  await endDay(ledger, '2026-03-02');
  ledger.clock.set('2026-03-03T14:00:00');
  await refusal(ledger.placeOrder(redeem('1')), 'INSUFFICIENT_SHARES');
  ledger.clock.set('2026-03-03T15:00:00');
  assertHas(await resultOf(ledger.placeOrder(redeem('1000'))), { trade_date: '2026-03-04' });
});

scenario('of six orders for 1,000 on a balance of 5,000, the sixth is refused', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '5000', 400]]);
  const outcomes = await Promise.allSettled(
    Array.from({ length: 6 }, () => ledger.placeOrder(redeem('1000'))),
  );
  assert.equal(
    outcomes.map(({ status }) => status),
    [...Array(5).fill('fulfilled'), 'rejected'],
  );
  assertHas(await holdingOf(ledger), { qty: '5000.00', reserved_qty: '5000.00', free_qty: '0.00' });
  await refusal(ledger.placeOrder(redeem(undefined, { amount: '1' })), 'VALIDATION_FAILED');
});

scenario('an immediate trade passes over the oldest shares, which an order has reserved', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [
    [BOND, '100', 400],
    [BOND, '100', 0],
  ]);
  const order = await resultOf(ledger.placeOrder(redeem('80')));
  const taken = (result: { lot_breakdown?: { lot_id: string; qty: string }[] }) =>
    result.lot_breakdown!.map((lot) => [lot.lot_id, lot.qty]);
  assert.equal(taken(await resultOf(ledger.trade(redeem('50')))), [
    ['L1', '20.00'],
    ['L2', '30.00'],
  ]);
  await endDay(ledger, '2026-03-02');
  assert.equal(taken(await ledger.group(order.group_id)), [['L1', '80.00']]);
});

scenario('a later order that rests on a newer lot does not fail an earlier one', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [
    [BOND, '100', 400],
    [BOND, '50', 0],
  ]);
  await ledger.placeOrder(redeem('100'));
  ledger.clock.set('2026-03-02T16:00:00');
  await ledger.placeOrder(redeem('50'));
  assertHas(await endDay(ledger, '2026-03-02'), { confirmed: 1, failed: [], pending: [] });
  assertHas(await endDay(ledger, '2026-03-03'), { confirmed: 1, failed: [], pending: [] });
});

scenario('cancelling releases the shares, can be repeated, and ends at the cut-off', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]]);
  const early = await resultOf(ledger.placeOrder(convert('60', { client_request_id: 'k' })));
  const late = await resultOf(ledger.placeOrder(convert('40')));
  ledger.clock.set('2026-03-02T14:59:59.999');
  assertHas(await ledger.cancel(early.group_id), { status: 'cancelled' });
  ledger.clock.set('2026-03-02T15:00:00');
  assertHas(await ledger.cancel(early.group_id), { status: 'cancelled' });
  await refusal(ledger.cancel(late.group_id), 'STATE_CONFLICT');
  assertHas(await resultOf(ledger.placeOrder(convert('60', { client_request_id: 'k' }))), {
    status: 'cancelled',
  });
  assert.equal(await eventTypes(ledger, early.group_id), ['ConvertRequested', 'OrderCancelled']);
  assertHas(await holdingOf(ledger), { reserved_qty: '40.00' });
  await refusal(ledger.cancel((await resultOf(ledger.trade(redeem('1')))).group_id), 'STATE_CONFLICT');
});

scenario(
  'a cancel from a node with a slow clock races the NAV and the run, and exactly one wins',
  async (ledger) => {
    await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]]);
    const slow = await openTestLedger({ settings: ledger.env });
    slow.clock.set('2026-03-02T14:59:59');
    const groups = await Promise.all(
      Array.from({ length: 20 }, () => resultOf(ledger.placeOrder(redeem('1')))),
    );
    const cancelled = new Set<string>();
    const cancel = (groupId: string) =>
      slow.cancel(groupId).then(
        () => cancelled.add(groupId),
        (error) => assert.is(error.code, 'STATE_CONFLICT'),
      );
    await cancel(groups[0]!.group_id);
    const run = endDay(ledger, '2026-03-02');
    for (const { group_id } of groups.slice(1)) await cancel(group_id);
    assert.is((await run).confirmed, 20 - cancelled.size);
    for (const { group_id } of groups) {
      const endings = (await eventTypes(ledger, group_id)).filter((type) => /Cancelled|Completed/.test(type));
      assert.equal(endings, [cancelled.has(group_id) ? 'OrderCancelled' : 'RedeemCompleted']);
    }
    assert.ok(cancelled.size < 20);
    assertHas(await holdingOf(ledger), { qty: `${80 + cancelled.size}.00`, reserved_qty: '0.00' });
    await slow.close();
  },
);

scenario(
  'an order for all the free shares is confirmed, though they are below the minimum',
  async (ledger) => {
    await seedFund(ledger, BOND, { nav: null, min_redeem_qty: '100.00' });
    await seedCustomer(ledger, CUSTOMER, [
      [BOND, '1050', 400],
      [BOND, '200', 0],
    ]);
    await ledger.freeze(CUSTOMER, { product_id: BOND, qty: '1200', reason: 'pledge' });
    await ledger.placeOrder(redeem('50'));
    assertHas(await endDay(ledger, '2026-03-02'), { confirmed: 1, failed: [] });
  },
);

scenario.run();
