import * as assert from 'uvu/assert';
import { groupIdOf } from '../../src/domain/ids.js';
import { refusal } from '../support/ledger.js';
import {
  assertHas,
  convert,
  eventTypes,
  holdingOf,
  logPosition,
  redeem,
  scenarios,
} from '../support/scenario.js';
import { BOND, CUSTOMER, seedCustomer } from '../support/seed.js';

const scenario = scenarios('refusals');

scenario('a refused trade or quote stores nothing', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]]);
  const before = await logPosition(ledger);
  for (const [code, request] of [
    ['SAME_PRODUCT', convert('1', { customer_id: 'NOBODY', to_product_id: BOND })],
    ['CUSTOMER_NOT_FOUND', convert('1', { customer_id: 'NOBODY' })],
    ['INSUFFICIENT_SHARES', convert('100.01')],
  ] as const) {
    await refusal(ledger.trade(request), code);
    await refusal(ledger.quote(request), code);
  }
  assert.is(await logPosition(ledger), before);
});

scenario('a block is stored once with its alert, moves no shares and leaves its key free', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]], {
    risk_level: 'C3',
    risk_expires_at: '2999-01-01',
  });
  const request = convert('10', { client_request_id: 'k' });
  const groupId = groupIdOf({ ...request, distributor_id: 'direct' } as never);
  const before = await logPosition(ledger);
  await refusal(ledger.quote(request), 'SUITABILITY_BLOCKED');
  assert.is(await logPosition(ledger), before);
  const { details } = await refusal(ledger.trade(request), 'SUITABILITY_BLOCKED');
  assertHas(details, { blocked: true, rule: 'R-02', reason: 'risk_level_too_high' });
  await refusal(ledger.trade(request), 'SUITABILITY_BLOCKED');
  assert.equal(await eventTypes(ledger, groupId), ['TradeBlocked', 'RiskAlertRaised']);
  assertHas(await ledger.group(groupId), { status: 'blocked' });
  assertHas(await holdingOf(ledger), { qty: '100.00' });

  await ledger.putCustomer(CUSTOMER, { risk_level: 'C4', risk_expires_at: '2999-01-01' });
  assertHas(await ledger.trade(request), { replayed: false });
  assertHas(await ledger.trade(request), { replayed: true });
  assertHas(await ledger.group(groupId), { status: 'completed', actual_qty: '10.00' });
});

scenario('a quantity that is not a plain decimal of two places is refused by name', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '5000', 400]]);
  for (const qty of [
    '1e3',
    '0x10',
    'NaN',
    '1.001',
    '0',
    '-1',
    '',
    ' 1',
    '1,000',
    '１',
    '1000000000000',
    1e21,
    0.1 + 0.2,
    null,
    true,
    ['1'],
  ]) {
    assert.match(
      (await refusal(ledger.trade(convert(qty as string)), 'VALIDATION_FAILED')).message,
      /^qty: /,
    );
  }
  assert.match(
    (await refusal(ledger.trade(convert('1', { quantity: 1 })), 'VALIDATION_FAILED')).message,
    /^quantity: /,
  );
  await refusal(ledger.trade(redeem('1', { amount: '1' })), 'VALIDATION_FAILED');
  assertHas(await holdingOf(ledger), { qty: '5000.00' });
});

scenario.run();
