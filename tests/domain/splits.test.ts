import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  assertHas,
  at,
  BOND,
  confirm,
  customer,
  freeze,
  fund,
  give,
  given,
  lateOrder,
  nav,
  order,
  redeem,
  release,
  splitOf,
  trade,
  wentEx,
  type Spec,
} from './spec/index.js';

const EX = '2026-03-03';
const double = splitOf(EX, '2');
const remaining = (spec: Spec) => spec.lots().map(({ lot_id, remain_qty }) => [lot_id, remain_qty]);

test('1,000 shares at a ratio of 1.90 become 1,900, once, with the same lot and cost', () => {
  const split = splitOf(EX, '1.90');
  const spec = given(customer([BOND, '1000', '2025-01-06', '1234']), wentEx(split, '1'), give(split))
    .when(give(split))
    .then([]);
  assertHas(spec.holding(), { qty: '1900.00', cost_amount: '1234.00' });
  assertHas(spec.lots()[0], { lot_id: 'L1', confirmed_at: '2025-01-06', remain_qty: '1900.00' });
});

test('the holding is rounded as the fund rounds, each lot is cut, and the oldest takes the rest', () => {
  // Each lot makes 13.359 shares, and the three 40.077.
  const split = splitOf(EX, '1.3359');
  for (const [share_rounding, oldest] of [
    ['half_up', '13.38'],
    ['down', '13.37'],
  ] as const) {
    const lots = customer([BOND, '10', 30], [BOND, '10', 20], [BOND, '10', 10]);
    const spec = given(fund(BOND, { share_rounding }), lots, wentEx(split, '1'), give(split));
    assert.equal(remaining(spec), [
      ['L1', oldest],
      ['L2', '13.35'],
      ['L3', '13.35'],
    ]);
  }
});

test('a reverse split drops the lots that it leaves empty', () => {
  const split = splitOf(EX, '0.1');
  const spec = given(customer([BOND, '100', 30], [BOND, '0.09', 20]), wentEx(split, '10'), give(split));
  assert.equal(remaining(spec), [['L1', '10.01']]);
});

test('freezes and pending orders are cut, and one for all the shares stays for all', () => {
  const split = splitOf(EX, '1.3359');
  const morning = [customer([BOND, '30', 400]), at(`${EX}T10:00:00`)];
  const [part, all] = [order(redeem('10')), order(redeem('30'))];
  const spec = given(morning, part, freeze('10'), wentEx(split, '1'))
    .when(give(split))
    .then(['SharesSplit', 'OrderScaled']);
  assertHas(spec.holding(), { qty: '40.08', reserved_qty: '13.35', frozen_qty: '13.35' });
  spec.when(confirm(part)).thenResult({ actual_qty: '13.35' });
  assertHas(spec.given(release('FRZ-1')).holding(), { free_qty: '26.73' });
  given(morning, all, wentEx(split, '1'), give(split)).when(confirm(all)).thenResult({ actual_qty: '40.08' });
  assertHas(given(morning, freeze('30'), wentEx(split, '1'), give(split)).holding(), { frozen_qty: '40.08' });
});

test('a split that is declared late scales only the shares from before it', () => {
  const spec = given(
    customer([BOND, '100', 400]),
    at(`${EX}T20:00:00`),
    nav(BOND, EX, '0.5'),
    trade(redeem('100')),
    wentEx(double, '0.5'),
  )
    .when(give(double))
    .then([['SharesSplit', { entitled_qty: '100.00', new_qty: '200.00' }]]);
  assertHas(spec.holding(), { qty: '100.00' });
});

test('a locked lot stays locked, and no late order comes in old shares', () => {
  const spec = given(
    fund(BOND, { lock_days: 30 }),
    customer([BOND, '100', 3]),
    wentEx(double, '0.5'),
    give(double),
  );
  spec.when(trade(redeem('1'))).thenRefused('INSUFFICIENT_SHARES', { locked_qty: '200.00' });
  spec.when(lateOrder(EX, redeem('1'))).thenRefused('DAY_CLOSED');
});

test.run();
