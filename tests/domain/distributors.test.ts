import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  adjust,
  assertHas,
  at,
  BOND,
  cancel,
  confirm,
  convert,
  customer,
  dayClosed,
  distributor,
  freeze,
  fund,
  given,
  lateOrder,
  loadLots,
  nav,
  order,
  putCustomer,
  redeem,
  STOCK,
  subscribe,
  trade,
} from './spec/index.js';

const BANK = { distributor_id: '002' };
/** 100 old shares at `direct`, and 50 new ones at the bank. */
const holder = [distributor('002'), customer([BOND, '100', 400], [BOND, '50', 3, '60', '002'])];
const sharesAt = (holding) =>
  holding.by_distributor.map((each) => [each.distributor_id, each.qty, each.free_qty]);

test('a trade sees only the lots at its distributor, and its shares stay there', () => {
  const spec = given(holder)
    .when(trade(redeem('50.01', BANK)))
    .thenRefused('INSUFFICIENT_SHARES', { ...BANK, free_qty: '50.00' })
    .when(trade(convert('20', BANK)))
    // 20 × 1.03 × 1.5% = 0.309. The older lot at `direct` would be free of charge.
    .thenResult({ ...BANK, redeem_fee: '0.31' });
  assertHas(spec.holding(), { qty: '130.00', cost_amount: '136.00' });
  assert.equal(
    spec.lots().map((lot) => [lot.product_id, lot.distributor_id]),
    [
      [STOCK, '002'],
      [BOND, '002'],
      [BOND, 'direct'],
    ],
  );
});

test('an event has the holding at its distributor, and the total while there is another', () => {
  const spec = given(holder);
  const holdingAfter = (input) => spec.when(trade(input)).dataOf('LotsDebited')[0].holding;
  const emptied = holdingAfter(redeem('50', BANK));
  assert.equal([emptied.qty, emptied.total.qty], ['0.00', '100.00']);
  assertHas(holdingAfter(redeem('10')), { qty: '90.00', total: undefined });
});

test('the minimum holding, freezes, reservations and adjustments belong to one distributor', () => {
  const spec = given(holder, freeze('10', BANK), order(redeem('5', BANK)), adjust('A1', '7', BANK));
  assert.equal(sharesAt(spec.holding()), [
    ['002', '57.00', '42.00'],
    ['direct', '100.00', '100.00'],
  ]);
  spec
    .given(fund(BOND, { nav: null, min_hold_qty: '30.00' }))
    .when(trade(redeem('80')))
    .thenResult({ actual_qty: '100.00', forced_full_transfer: true });
});

test('an order waits only for earlier ones at its own distributor', () => {
  const second = order(redeem('1', BANK));
  given(holder, order(convert('1')), second, dayClosed('2026-03-02', { [BOND]: '1' }))
    .when(confirm(second))
    .thenResult({ status: 'completed' });
});

test('a key belongs to a distributor', () => {
  const key = { client_request_id: 'k' };
  given(holder, order(redeem('1', key)), freeze('1', key))
    .when(order(redeem('1', { ...key, ...BANK })))
    .then(['RedeemRequested'])
    .when(order(redeem('1', { ...key, ...BANK })))
    .then([])
    .when(order(redeem('1', { ...key, distributor_id: 'direct' })))
    .then([])
    .when(freeze('1', { ...key, ...BANK }))
    .then(['SharesFrozen']);
});

test('nothing happens at an unknown distributor', () => {
  const nowhere = { distributor_id: '999' };
  const lots = [{ lot_id: 'A', confirmed_at: '2026-01-05', qty: '1.00', cost_amount: '1.00' }];
  const opening = loadLots({ product_id: BOND, source: 'lots', lots, ...nowhere });
  for (const command of [
    trade(subscribe('1', nowhere)),
    order(redeem('1', nowhere)),
    freeze('1', nowhere),
    adjust('A1', '1', nowhere),
    opening,
  ])
    given(holder).when(command).thenRefused('DISTRIBUTOR_NOT_FOUND', nowhere);
});

test('a distributor that is not active takes no new trades, and its pending orders go on', () => {
  const placed = order(redeem('1', BANK));
  given(holder, placed, distributor('002', { active: false }))
    .when(order(redeem('1', BANK)))
    .thenRefused('STATE_CONFLICT', BANK)
    .given(dayClosed('2026-03-02', { [BOND]: '1' }))
    .when(confirm(placed))
    .thenResult({ status: 'completed' });
});

test('suitability is left to a distributor only if it assesses its customers', () => {
  given(distributor('002'), putCustomer({ name: 'Not assessed' }))
    .when(order(subscribe('100', BANK)))
    .thenResult({ status: 'blocked' })
    .given(distributor('002', { assesses_customers: true }))
    .when(order(subscribe('100', BANK)))
    .thenResult({ status: 'pending' })
    .when(order(subscribe('100')))
    .thenResult({ status: 'blocked' });
});

test('the risk rules add up the customer’s day over all distributors', () => {
  const [alert] = given(holder, trade(subscribe('300000')))
    .when(trade(subscribe('300000', BANK)))
    .dataOf('RiskAlertRaised');
  assert.ok(alert.rules.some(({ observed }) => observed === '600000.00'));
});

test('a late order gets the trade date of the time at which it was taken, and records both times', () => {
  const spec = given(holder, at('2026-03-09T20:00:00'), nav(BOND, '2026-03-09', '1.1'));
  for (const [applied, trade_date] of [
    ['2026-03-05T14:59:59', '2026-03-05'],
    ['2026-03-05T15:00:00', '2026-03-06'],
    ['2026-03-05T07:00:00Z', '2026-03-06'],
    ['2026-03-06', '2026-03-06'],
    ['2026-03-07 09:00:00', '2026-03-09'],
    ['2026-03-09T16:00:00', '2026-03-10'],
  ])
    spec.when(lateOrder(applied, redeem('1'))).thenResult({ trade_date });
  spec
    .when(lateOrder('2026-03-09T14:30:00', redeem('1')))
    .thenResult({ applied_at: '2026-03-09T06:30:00.000Z', placed_at: '2026-03-09T12:00:00.000Z' });
});

test('a late order is refused once its day, or a later one, is fixed for either of its funds', () => {
  given(holder, dayClosed('2026-03-03', { [STOCK]: '1' }))
    .when(lateOrder('2026-03-03', convert('1')))
    .thenRefused('DAY_CLOSED', { trade_date: '2026-03-03', product_id: STOCK })
    .when(lateOrder('2026-03-02', convert('1')))
    .thenRefused('DAY_CLOSED', { trade_date: '2026-03-02' })
    .when(lateOrder('2026-03-02', redeem('1')))
    .thenResult({ trade_date: '2026-03-02' });
});

test('any other order may give its time only until the cut-off and the NAV, and none a time to come', () => {
  const applied = { applied_at: '2026-03-02T09:00:00' };
  given(holder)
    .when(lateOrder('2026-03-02T10:00:01', redeem('1')))
    .thenRefused('VALIDATION_FAILED')
    .when(trade(redeem('1', applied)))
    .thenRefused('VALIDATION_FAILED')
    .given(nav(STOCK, '2026-03-02', '1'))
    .when(order(convert('1', applied)))
    .thenRefused('DAY_CLOSED')
    .when(order(redeem('1', applied)))
    .thenResult({ trade_date: '2026-03-02' })
    .given(at('2026-03-02T15:00:00'))
    .when(order(redeem('1', applied)))
    .thenRefused('DAY_CLOSED');
});

test('a late order is judged as of its own day, and cannot be cancelled', () => {
  const placed = lateOrder('2026-03-02', subscribe('100'));
  given(
    holder,
    putCustomer({ risk_level: 'C5', risk_expires_at: '2026-03-02' }),
    at('2026-03-03T09:00:00'),
    fund(BOND, { nav: null, can_subscribe: false }),
  )
    .when(placed)
    .thenResult({ status: 'pending' })
    .when(cancel(placed))
    .thenRefused('STATE_CONFLICT');
});

test('a late order goes ahead of those for later days, and leaves them their shares', () => {
  const [tuesday, monday] = [order(redeem('120')), lateOrder('2026-03-02', redeem('30'))];
  const spec = given(customer([BOND, '100', 400], [BOND, '50', 0]), at('2026-03-03T10:00:00'), tuesday)
    .when(lateOrder('2026-03-02', redeem('30.01')))
    .thenRefused('INSUFFICIENT_SHARES', { free_qty: '30.00' })
    .given(monday, dayClosed('2026-03-02', { [BOND]: '1' }), dayClosed('2026-03-03', { [BOND]: '1' }))
    .when(confirm(tuesday))
    .thenRefused('STATE_CONFLICT', { held_back_by: monday.groupId })
    .given(confirm(monday), confirm(tuesday));
  assert.is(spec.holding(), undefined);
});

test.run();
