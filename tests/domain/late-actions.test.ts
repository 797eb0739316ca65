/** An action is declared after its ex-date, and the holder has moved shares in between. */
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { PositionsAsOf } from '../../src/domain/views/as-of.js';
import {
  adjust,
  assertHas,
  at,
  BOND,
  chooseMethod,
  confirm,
  customer,
  dividendOf,
  freeze,
  give,
  given,
  nav,
  order,
  redeem,
  reverse,
  splitOf,
  subscribe,
  trade,
  transferOut,
  wentEx,
  type Spec,
  type Step,
} from './spec/index.js';
import type { Declaration } from '../../src/domain/catalog/events.js';

const [MONDAY, EX, WEDNESDAY, THURSDAY] = ['2026-03-02', '2026-03-03', '2026-03-04', '2026-03-05'];
const [double, halve] = [splitOf(EX, '2'), splitOf(EX, '0.5')];

/** Monday's NAV of 1.0000 is the latest until a test gives another. */
const holder = (...sizes: string[]) =>
  given(customer(...sizes.map((qty, index) => [BOND, qty, 800 - index] as never)), nav(BOND, MONDAY, '1'));
const on = (day: string) => at(`${day}T10:00:00`);
const buy = (amount: string) => trade(subscribe(amount, { product_id: BOND }));
/** The fee is 0.3%, so 50.15 buys 50 shares at Monday's NAV. */
const buyFifty = () => buy('50.15');
const late = (action: Declaration): Step => [wentEx(action, '1'), at('2026-03-06T20:00:00'), give(action)];

/** The holding and then its lots, at the end of each day from Monday to Thursday. */
function days(spec: Spec) {
  return [MONDAY, EX, WEDNESDAY, THURSDAY].map((date) => {
    const view = new PositionsAsOf(date);
    for (const decision of spec.decisions) view.add(decision);
    const [{ holding, lots }] = view.positions().values();
    return `${+holding.qty}: ${[...lots].map(({ remain_qty }) => +remain_qty).join(' ')}`.trim();
  });
}

test('shares that were bought at an earlier NAV are split from the day that they came', () => {
  const bought = (split: Declaration) => days(holder('100').given(on(WEDNESDAY), buyFifty(), late(split)));
  assert.equal(bought(double), ['100: 100', '200: 200', '300: 200 100', '300: 200 100']);
  assert.equal(bought(halve), ['100: 100', '50: 50', '75: 50 25', '75: 50 25']);
});

test('shares that were sold at an earlier NAV show as new ones until the sale, in their own lots', () => {
  const sold = (split: Declaration) =>
    days(
      holder('30', '70').given(
        on(WEDNESDAY),
        trade(redeem('40')),
        on(THURSDAY),
        trade(redeem('20')),
        late(split),
      ),
    );
  assert.equal(sold(double), ['100: 30 70', '200: 60 140', '120: 120', '80: 80']);
  assert.equal(sold(halve), ['100: 30 70', '50: 15 35', '30: 30', '20: 20']);
});

test('a holding that was sold out at an earlier NAV is split for the days before that, once', () => {
  const spec = holder('100')
    .given(on(WEDNESDAY), trade(redeem('100')), adjust('ADJ-1', '10', { date: WEDNESDAY }), freeze('4'))
    .given(late(double))
    .when(give(double))
    .then([]);
  assert.equal(days(spec), ['100: 100', '200: 200', '10: 10', '10: 10']);
  assertHas(spec.holding(), { qty: '10.00', frozen_qty: '4.00' });
});

test('an order of the ex-date takes new shares on its own day', () => {
  const placed = order(redeem('60'));
  const spec = holder('100').given(on(EX), placed, on(WEDNESDAY), trade(redeem('30')), late(double));
  assert.equal(days(spec.given(confirm(placed))), ['100: 100', '80: 80', '20: 20', '20: 20']);
});

test('what rounding gave the oldest lot for later shares does not leave it below nothing once it is sold', () => {
  // With the later 0.01, the holding rounds up to 50.01, and the oldest lot takes that cent. Without it, it is 50.00.
  const placed = order(redeem('40'));
  const spec = holder('20', '80').given(on(EX), placed, on(WEDNESDAY), buy('0.01'), late(halve));
  assert.equal(days(spec.given(confirm(placed))), ['100: 20 80', '30: 30', '30.01: 30.01', '30.01: 30.01']);
});

test('a transfer and an adjustment after the ex-date are in new shares', () => {
  const moves = [on(WEDNESDAY), transferOut('30'), on(THURSDAY), adjust('ADJ-1', '8', { date: THURSDAY })];
  const moved = (split: Declaration) => days(holder('100').given(moves, late(split)));
  assert.equal(moved(double), ['100: 100', '200: 200', '170: 170', '178: 170 8']);
  assert.equal(moved(halve), ['100: 100', '50: 50', '20: 20', '28: 20 8']);
});

test('a reverse split takes nothing from a lot before it came, and leaves no day below nothing', () => {
  const moves = [on(WEDNESDAY), transferOut('100'), on(THURSDAY), adjust('ADJ-1', '80', { date: THURSDAY })];
  assert.equal(days(holder('100').given(moves, late(halve))), ['100: 100', '50: 50', '0:', '30: 30']);
});

test('shares that a reversal returns after the ex-date are not split', () => {
  const sale = trade(redeem('40'));
  const spec = holder('100').given(sale, on(WEDNESDAY));
  spec.given(reverse(spec, sale), late(halve));
  assert.equal(days(spec), ['60: 60', '30: 30', '70: 70', '70: 70']);
});

test('a second late split scales what the first left on each day', () => {
  const triple = splitOf(WEDNESDAY, '3');
  const spec = holder('100').given(on(THURSDAY), trade(redeem('40')), buyFifty(), late(double), late(triple));
  assert.equal(days(spec), ['100: 100', '200: 200', '600: 600', '660: 360 300']);
});

test('a late dividend is for the shares after every trade at an earlier NAV, and is dated its ex-date', () => {
  const dividend = dividendOf(EX, '0.1');
  const spec = holder('100').given(chooseMethod('reinvest'), on(WEDNESDAY), trade(redeem('40')), buyFifty());
  assert.equal(days(spec.given(late(dividend))), [
    '100: 100',
    '111: 100 11',
    '121: 60 11 50',
    '121: 60 11 50',
  ]);
});

test.run();
