import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  assertHas,
  at,
  BOND,
  calendar,
  cancel,
  confirm,
  customer,
  dayClosed,
  expire,
  followCalendar,
  fund,
  given,
  order,
  redeem,
  rulesVersion,
  subscribe,
  trade,
} from './spec/index.js';

const holder = customer([BOND, '1000', 400]);
const mondayClosed = dayClosed('2026-03-02', { [BOND]: '1' });
const closing = (...days: string[]) => calendar('2026-01-01', ...days);

test('an order dated a day that closes moves to the next trading day, with its cut-off', () => {
  const placed = order(redeem('100'));
  const spec = given(holder, mondayClosed, placed, closing('2026-03-03', '2026-03-04'))
    .when(followCalendar(placed))
    .thenResult({
      trade_date: '2026-03-05',
      cancel_until: '2026-03-05T07:00:00.000Z',
      confirm_date: '2026-03-06',
    })
    .when(followCalendar(placed))
    .then([]);
  assertHas(spec.holding(), { reserved_qty: '100.00' });
});

test('even before its move is stored, such an order can be cancelled and does not expire', () => {
  const placed = order(redeem('100'));
  const closed = [
    holder,
    mondayClosed,
    placed,
    closing('2026-03-03', '2026-03-04', '2026-03-05'),
    at('2026-03-06T10:00:00'),
  ];
  given(closed)
    .when(expire(placed))
    .thenRefused('STATE_CONFLICT')
    .when(cancel(placed))
    .then(['OrderCancelled']);
  given(closed, rulesVersion(1))
    .when(cancel(placed))
    .thenRefused('STATE_CONFLICT')
    .when(expire(placed))
    .then(['OrderExpired']);
});

test('an order dated before the closure keeps its trade date', () => {
  const placed = order(redeem('100'));
  given(holder, placed, closing('2026-03-03'))
    .when(followCalendar(placed))
    .thenResult({ trade_date: '2026-03-02', confirm_date: '2026-03-04' });
});

test('a lot that is not confirmed yet moves with its lock, as often as the holiday grows', () => {
  const placed = order(subscribe('1003'));
  const spec = given(fund(BOND, { nav: null, lock_days: 30 }), holder, placed, mondayClosed, confirm(placed));
  const before = spec.holding();
  spec
    .given(closing('2026-03-03'))
    .when(followCalendar(placed))
    .then([['ConfirmationMoved', { previous_confirmed_at: '2026-03-03', confirmed_at: '2026-03-04' }]])
    .when(followCalendar(placed))
    .then([])
    .given(closing('2026-03-03', '2026-03-04', '2026-03-05'), followCalendar(placed));
  const dates = { confirmed_at: '2026-03-06', unlocks_on: '2026-04-05' };
  assertHas(spec.lots()[1], { ...dates, remain_qty: '1000.00' });
  assertHas(spec.trades()[0], dates);
  assert.equal(spec.holding(), before);
  assert.equal(spec.account, spec.refolded());
});

test('a lot that has been partly sold moves with what is left of it', () => {
  const placed = order(subscribe('1003'));
  const spec = given(
    customer(),
    placed,
    mondayClosed,
    confirm(placed),
    trade(redeem('400')),
    closing('2026-03-03'),
    followCalendar(placed),
  );
  assert.equal(
    spec.lots().map((lot) => [lot.confirmed_at, lot.remain_qty]),
    [['2026-03-04', '600.00']],
  );
});

test('a fee that is priced stands', () => {
  const placed = order(redeem('1000'));
  // Six days at 1.5%, though there are now seven until its confirmation.
  const spec = given(
    customer([BOND, '1000', 5]),
    placed,
    mondayClosed,
    confirm(placed),
    closing('2026-03-03'),
    followCalendar(placed),
  );
  assertHas(spec.trades()[0], { confirmed_at: '2026-03-04', redeem_fee: '15.00' });
});

test('closing a day that has passed moves nothing', () => {
  const placed = order(subscribe('100'));
  given(holder, placed, mondayClosed, confirm(placed), at('2026-03-04T09:00:00'), closing('2026-03-03'))
    .when(followCalendar(placed))
    .then([]);
});

test('under version 1, a fixed day kept its calendar', () => {
  const placed = order(redeem('100'));
  given(rulesVersion(1), holder, placed, mondayClosed, closing('2026-03-03'))
    .when(confirm(placed))
    .thenResult({ confirmed_at: '2026-03-03' });
});

test.run();
