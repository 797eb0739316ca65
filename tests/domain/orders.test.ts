import { test } from 'uvu';
import {
  assertHas,
  at,
  BOND,
  calendar,
  cancel,
  confirm,
  convert,
  customer,
  dayClosed,
  expire,
  fund,
  given,
  minutesLater,
  nav,
  order,
  redeem,
  STOCK,
  subscribe,
  trade,
} from './spec/index.js';

const holder = customer([BOND, '1000', 400]);
const mondayClosed = dayClosed('2026-03-02', { [BOND]: '1.1', [STOCK]: '2' });

test('an order reserves its shares, and moves none', () => {
  const placed = {
    dealing: 'order',
    trade_date: '2026-03-02',
    cancel_until: '2026-03-02T07:00:00.000Z',
    confirm_date: '2026-03-03',
  };
  const spec = given(holder)
    .when(order(convert('600')))
    .then([['ConvertRequested', placed]])
    .when(order(redeem('400.01')))
    .thenRefused('INSUFFICIENT_SHARES')
    .when(trade(redeem('400.01')))
    .thenRefused('INSUFFICIENT_SHARES');
  assertHas(spec.holding(), { qty: '1000.00', reserved_qty: '600.00', free_qty: '400.00' });
});

test('an order belongs to the first trading day whose cut-off is ahead', () => {
  const spec = given(holder, calendar('2026-03-09'));
  for (const [time, trade_date, confirm_date] of [
    ['2026-03-02T14:59:59.999', '2026-03-02', '2026-03-03'],
    ['2026-03-02T15:00:00', '2026-03-03', '2026-03-04'],
    ['2026-03-06T10:00:00', '2026-03-06', '2026-03-10'],
    ['2026-03-07T10:00:00', '2026-03-10', '2026-03-11'],
  ] as const) {
    spec
      .given(at(time))
      .when(order(redeem('1')))
      .thenResult({ trade_date, confirm_date });
  }
  spec
    .given(at('2028-01-03T10:00:00'))
    .when(order(redeem('1')))
    .thenRefused('CALENDAR_NOT_COVERED', { year: 2028 });
});

test('an order cannot redeem by amount', () => {
  given(holder)
    .when(order(redeem(undefined, { amount: '100' })))
    .thenRefused('VALIDATION_FAILED');
});

test('an order waits for its own day’s NAVs, and is then confirmed once', () => {
  const placed = order(convert('1000'));
  const spec = given(holder, placed, dayClosed('2026-03-02', { [BOND]: '1.1' }))
    .when(confirm(placed))
    .thenRefused('NAV_NOT_READY', { product_id: STOCK })
    .given(mondayClosed, at('2026-03-03T20:00:00'), nav(BOND, '2026-03-03', '9'))
    .when(confirm(placed))
    // 1100 × (0.008/1.008 − 0.003/1.003) = 5.4400…, and 1094.56 / 2 = 547.28.
    .then([
      ['LotsDebited', { nav: '1.1000', amount: '1100.00', redeem_fee: '0.00' }],
      ['LotCredited', { nav: '2.0000', qty: '547.28' }],
      ['ConvertCompleted', { diff_fee: '5.44', confirmed_at: '2026-03-03' }],
    ]);
  for (const again of [confirm, cancel, expire]) spec.when(again(placed)).then([]);
});

test('an order’s lots count as held until the day that confirms it', () => {
  const placed = order(redeem('1000'));
  // They are held six days on the trade date and seven on the next, so 1,100.00 pays 1.0% and not 1.5%.
  given(customer([BOND, '1000', 6]), placed, mondayClosed)
    .when(confirm(placed))
    .thenResult({ redeem_fee: '11.00' });
});

test('no order overtakes an earlier one out of the same fund', () => {
  const [first, second, purchase] = [order(convert('1')), order(redeem('1')), order(subscribe('100'))];
  given(holder, first, second, purchase, mondayClosed)
    .when(confirm(second))
    .thenRefused('STATE_CONFLICT', { held_back_by: first.groupId })
    .when(confirm(purchase))
    .thenResult({ status: 'completed' })
    .given(confirm(first))
    .when(confirm(second))
    .thenResult({ status: 'completed' });
});

test('a suspension before the cut-off fails an order, and frees its shares', () => {
  const placed = order(redeem('600'));
  const spec = given(
    holder,
    placed,
    minutesLater(1),
    fund(BOND, { nav: null, can_redeem: false }),
    mondayClosed,
  )
    .when(confirm(placed))
    .then([['OrderFailed', { error_code: 'PRODUCT_NOT_REDEEMABLE' }]]);
  assertHas(spec.holding(), { qty: '1000.00', free_qty: '1000.00' });
});

test('a large redemption cuts an order to the day’s ratio, and the rest lapses if the order says so', () => {
  const placed = order(redeem('99.99', { on_large_redemption: 'cancel' }));
  // 99.99 × 0.5 = 49.995, which is cut and not rounded.
  const spec = given(holder, placed, dayClosed('2026-03-02', { [BOND]: '1' }, { [BOND]: '0.5' }))
    .when(confirm(placed))
    .thenResult({ requested_qty: '99.99', actual_qty: '49.99', ratio: '0.5000', lapsed_qty: '50.00' });
  assertHas(spec.holding(), { qty: '950.01', reserved_qty: '0.00' });
});

test('an order can be cancelled until the cut-off, which frees its shares', () => {
  const [early, late] = [order(redeem('600')), order(redeem('100'))];
  const spec = given(holder, early, late, at('2026-03-02T14:59:59.999'))
    .when(cancel(early))
    .then(['OrderCancelled'])
    .when(cancel(early))
    .then([])
    .given(at('2026-03-02T15:00:00'))
    .when(cancel(late))
    .thenRefused('STATE_CONFLICT');
  assertHas(spec.holding(), { reserved_qty: '100.00' });
});

test('an order stands once either of its NAVs is known', () => {
  const placed = order(convert('1'));
  given(holder, placed, nav(STOCK, '2026-03-02', '1'))
    .when(cancel(placed))
    .thenRefused('STATE_CONFLICT');
});

test('an order expires no sooner than 24 hours after its confirmation day ends', () => {
  const placed = order(redeem('600'));
  const spec = given(holder, placed, at('2026-03-04T23:59:59.999'))
    .when(expire(placed))
    .thenRefused('STATE_CONFLICT')
    .given(at('2026-03-05T00:00:00'))
    .when(expire(placed))
    .then(['OrderExpired'])
    .when(confirm(placed))
    .then([]);
  assertHas(spec.holding(), { qty: '1000.00', free_qty: '1000.00' });
});

test.run();
