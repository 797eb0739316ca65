import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  assertHas,
  BOND,
  confirm,
  CUSTOMER,
  customer,
  dayClosed,
  freeze,
  fund,
  given,
  order,
  redeem,
  refusalOf,
  transferOut,
} from './spec/index.js';

const holder = customer([BOND, '100', 400, '90'], [BOND, '100', 3, '210']);

test('shares go oldest first, past reserved ones, with their lock and their part of the cost', () => {
  const sold = order(redeem('70'));
  const spec = given(fund(BOND, { lock_days: 30 }), holder, sold);
  spec.when(transferOut('130.01')).thenRefused('INSUFFICIENT_SHARES');
  const gift = transferOut('50');
  const [{ lots, cost_amount }] = spec.when(gift).dataOf('SharesTransferredOut');
  assert.equal(
    lots.map(({ lot, qty }) => [lot.lot_id, qty, lot.unlocks_on]),
    [
      ['L1', '30.00', '2025-02-25'],
      ['L2', '20.00', '2026-03-29'],
    ],
  );
  assert.is(cost_amount, '75.00');
  spec
    .when(gift)
    .then([])
    .given(dayClosed('2026-03-02', { [BOND]: '1' }))
    .when(confirm(sold))
    .thenResult({ actual_qty: '70.00', redeem_fee: '0.00' });
});

test('only a court moves frozen shares, and only those of the freeze that it names', () => {
  const seizure = (qty: string, freeze_id = 'FRZ-1') => transferOut(qty, { reason: 'court', freeze_id });
  const spec = given(holder, freeze('150'));
  spec.when(transferOut('50.01', { reason: 'court' })).thenRefused('INSUFFICIENT_SHARES');
  spec.when(seizure('150.01')).thenRefused('INSUFFICIENT_SHARES');
  spec.when(seizure('1', 'FRZ-9')).thenRefused('FREEZE_NOT_FOUND');
  assertHas(spec.given(seizure('120')).holding(), { qty: '80.00', frozen_qty: '30.00' });
  refusalOf(() => transferOut('1', { freeze_id: 'FRZ-1' }), 'VALIDATION_FAILED');
});

test('custody keeps the customer and changes the distributor, and every other reason changes the customer', () => {
  for (const rest of [
    { reason: 'custody', to_distributor_id: '002' },
    { reason: 'custody', to_customer_id: CUSTOMER },
    { to_customer_id: CUSTOMER, to_distributor_id: '002' },
  ])
    refusalOf(() => transferOut('1', rest), 'VALIDATION_FAILED');
});

test.run();
