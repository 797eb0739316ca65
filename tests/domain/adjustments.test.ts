import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { adjust, assertHas, BOND, customer, given, order, redeem, type Spec } from './spec/index.js';

const twoLots = customer([BOND, '100', '2025-01-01'], [BOND, '100', '2026-02-01']);
const lotsOf = (spec: Spec) => spec.lots().map((lot) => [lot.confirmed_at, lot.remain_qty]);

test('a credit is a new lot in its place in the queue, and is made once', () => {
  const spec = given(twoLots)
    .when(adjust('A1', '5', { date: '2025-06-01', cost_amount: '6' }))
    .then(['SharesAdjusted'])
    .when(adjust('A1', '5.00', { date: '2025-06-01', cost_amount: '6' }))
    .then([])
    .when(adjust('A1', '6'))
    .thenRefused('STATE_CONFLICT');
  assert.equal(lotsOf(spec), [
    ['2025-01-01', '100.00'],
    ['2025-06-01', '5.00'],
    ['2026-02-01', '100.00'],
  ]);
  assertHas(spec.holding(), { qty: '205.00', cost_amount: '206.00' });
});

test('a debit comes from the named lot or the oldest, and never from promised shares', () => {
  const spec = given(twoLots, adjust('A1', '-10', { lot_id: 'L2' }), order(redeem('80')))
    .when(adjust('A2', '-20.01', { lot_id: 'L1' }))
    .thenRefused('INSUFFICIENT_SHARES')
    .when(adjust('A2', '-110.01'))
    .thenRefused('INSUFFICIENT_SHARES')
    .when(adjust('A2', '-1', { lot_id: 'L9' }))
    .thenRefused('VALIDATION_FAILED')
    .when(adjust('A2', '-30'))
    .then(['SharesAdjusted']);
  assert.equal(lotsOf(spec), [
    ['2025-01-01', '80.00'],
    ['2026-02-01', '80.00'],
  ]);
  assertHas(spec.holding(), { qty: '160.00', cost_amount: '160.00', free_qty: '80.00' });
});

test('a credit may name its new lot, and a debit cannot be dated before its lots', () => {
  const spec = given(customer([BOND, '100', '2026-02-01']), adjust('A1', '5', { lot_id: 'DIVIDEND' }));
  for (const lot_id of ['DIVIDEND', 'L1', 'LOT-000000000009'])
    spec.when(adjust('A2', '5', { lot_id })).thenRefused('VALIDATION_FAILED');
  spec.when(adjust('A2', '-1', { date: '2026-01-31' })).thenRefused('VALIDATION_FAILED');
  assert.equal(
    spec.lots().map((lot) => [lot.lot_id, lot.remain_qty]),
    [
      ['L1', '100.00'],
      ['DIVIDEND', '5.00'],
    ],
  );
});

test('a debit may state the cost that it removes, up to the cost that there is', () => {
  const spec = given(twoLots)
    .when(adjust('A1', '-10', { cost_amount: '200.01' }))
    .thenRefused('VALIDATION_FAILED')
    .when(adjust('A1', '-10', { cost_amount: '25' }))
    .then(['SharesAdjusted']);
  assertHas(spec.holding(), { qty: '190.00', cost_amount: '175.00' });
});

test('an adjustment needs a customer, a fund, and a date that has come', () => {
  given()
    .when(adjust('A1', '5'))
    .thenRefused('CUSTOMER_NOT_FOUND')
    .given(customer())
    .when(adjust('A1', '5', { product_id: 'NONE' }))
    .thenRefused('PRODUCT_NOT_FOUND')
    .when(adjust('A1', '5', { date: '2026-03-03' }))
    .thenRefused('VALIDATION_FAILED')
    .when(adjust('A1', '5', { date: '2026-03-02' }))
    .then(['SharesAdjusted']);
});

test.run();
