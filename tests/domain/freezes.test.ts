import { test } from 'uvu';
import {
  assertHas,
  at,
  BOND,
  confirm,
  customer,
  dayClosed,
  freeze,
  given,
  order,
  redeem,
  release,
  STOCK,
  trade,
} from './spec/index.js';

const holder = customer([BOND, '100', 400]);

test('frozen shares cannot be sold or frozen again until they are released', () => {
  const frozen = {
    freeze_id: 'FRZ-1',
    product_id: BOND,
    qty: '60.00',
    reason: 'pledge',
    frozen_at: '2026-03-02T02:00:00.000Z',
    frozen_by: 'test',
  };
  const spec = given(holder)
    .when(freeze('60'))
    .then([['SharesFrozen', frozen]]);
  assertHas(spec.holding(), { free_qty: '40.00', frozen_qty: '60.00' });
  for (const command of [trade(redeem('40.01')), order(redeem('40.01')), freeze('40.01')])
    spec.when(command).thenRefused('INSUFFICIENT_SHARES');
  spec.when(release('FRZ-1')).then(['SharesReleased']);
  assertHas(spec.holding(), { free_qty: '100.00', frozen_qty: '0.00' });
});

test('releasing twice changes nothing, and an unknown freeze is refused', () => {
  given(holder, freeze('60'), release('FRZ-1'))
    .when(release('FRZ-1'))
    .then([])
    .when(release('FRZ-9'))
    .thenRefused('FREEZE_NOT_FOUND');
});

test('a freeze that is sent twice freezes once under a key, and twice without one', () => {
  const keyed = { client_request_id: 'k' };
  const spec = given(holder, freeze('30', keyed))
    .when(freeze('30', keyed))
    .then([])
    .when(freeze('31', keyed))
    .thenRefused('IDEMPOTENCY_KEY_REUSED');
  assertHas(spec.holding(), { frozen_qty: '30.00' });
  assertHas(spec.given(freeze('10'), freeze('10')).holding(), { frozen_qty: '50.00' });
});

test('shares that an order has reserved cannot be frozen', () => {
  given(holder, order(redeem('70')))
    .when(freeze('30.01'))
    .thenRefused('INSUFFICIENT_SHARES', { product_id: BOND, requested_qty: '30.01', free_qty: '30.00' })
    .when(freeze('30'))
    .then(['SharesFrozen']);
});

test('a freeze needs a customer, and a fund that the customer holds', () => {
  given()
    .when(freeze('1'))
    .thenRefused('CUSTOMER_NOT_FOUND')
    .given(holder)
    .when(freeze('1', { product_id: 'NONE' }))
    .thenRefused('PRODUCT_NOT_FOUND')
    .when(freeze('1', { product_id: STOCK }))
    .thenRefused('INSUFFICIENT_SHARES');
});

test('a freeze holds through its last day, and does not add up with one that takes its place', () => {
  const sold = order(redeem('40'));
  given(holder, freeze('60', { ends_on: '2026-03-02' }), sold, dayClosed('2026-03-02', { [BOND]: '1' }))
    .when(order(redeem('1')))
    .thenRefused('INSUFFICIENT_SHARES')
    .given(at('2026-03-03T00:00:00'))
    .when(freeze('60', { ends_on: '2026-03-02' }))
    .thenRefused('VALIDATION_FAILED')
    .given(freeze('60'))
    .when(confirm(sold))
    .thenResult({ status: 'completed' });
});

test('a freeze that overrides orders takes reserved shares, and the newest order fails', () => {
  const [older, newer] = [order(redeem('60')), order(redeem('40'))];
  const override = { override_orders: true };
  given(holder, older, newer, freeze('30', override), dayClosed('2026-03-02', { [BOND]: '1' }))
    .when(freeze('70.01', override))
    .thenRefused('INSUFFICIENT_SHARES')
    .when(confirm(older))
    .thenResult({ status: 'completed', actual_qty: '60.00' })
    .when(confirm(newer))
    .thenResult({ status: 'failed', error_code: 'INSUFFICIENT_SHARES' });
});

test.run();
