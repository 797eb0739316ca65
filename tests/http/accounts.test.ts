import * as assert from 'uvu/assert';
import { LedgerError } from '../../src/domain/errors.js';
import { verbatim } from '../../src/messages/failure.js';
import { redeem } from '../support/scenario.js';
import { BOND, CUSTOMER, seedCustomer, seedDistributors } from '../support/seed.js';
import { apiSuite, assertRefused, OTHER } from './fixture.js';

const test = apiSuite('accounts');

test('a transfer whose credit fails is 202, and sending it again ends it once', async ({ ledger, ops }) => {
  const { core } = ledger.parts;
  const { execute } = core;
  core.execute = (id, ...rest) =>
    id === OTHER
      ? Promise.reject(new LedgerError('LEDGER_UNAVAILABLE', verbatim('Down.')))
      : execute(id, ...rest);
  const gift = {
    from_customer_id: CUSTOMER,
    to_customer_id: OTHER,
    product_id: BOND,
    qty: '500',
    reason: 'gift',
  };
  const send = () => ops('POST /api/transfers', gift, { 'idempotency-key': 'gift-1' });
  const first = await send();
  assert.equal([first.status, first.body.status], [202, 'in_transit']);
  core.execute = execute;
  for (const { status, body, headers } of [await send(), await send()])
    assert.equal([status, body.status, headers.get('idempotent-replayed')], [200, 'completed', 'true']);
  assert.is((await ledger.holdings(OTHER)).items[0]?.qty, '1500.00');
  assertRefused(await ops('POST /api/transfers', gift), 422, 'VALIDATION_FAILED');
});

test('a customer chooses a dividend method only at direct', async ({ ledger, customer, ops }) => {
  await seedDistributors(ledger, 'BANK');
  const route = `PUT /api/customers/${CUSTOMER}/dividend-method`;
  const choice = { product_id: BOND, method: 'reinvest' };
  assertRefused(await customer(route, { ...choice, distributor_id: 'BANK' }), 403, 'AUTH_FORBIDDEN');
  assert.is((await ops(route, { ...choice, distributor_id: 'BANK' })).status, 200);
  assertRefused(await customer(route, { ...choice, method: 'gold' }), 422, 'VALIDATION_FAILED');
  await customer(route, choice);
  assert.is((await ledger.holdings(CUSTOMER)).items[0]?.by_distributor[0]?.dividend_method, 'reinvest');
});

test('a risk officer freezes an account, and only operations close or reopen one', async (api) => {
  const { ledger, risk_officer, ops, trader } = api;
  const set = (who: typeof ops, id: string, status: string) =>
    who(`PUT /api/customers/${id}/status`, { status, reason: 'asked for' });
  assert.is((await set(risk_officer, CUSTOMER, 'frozen')).body.status, 'frozen');
  assertRefused(await trader('POST /api/simulate/trade', redeem('1')), 409, 'ACCOUNT_FROZEN');
  assertRefused(await set(ops, OTHER, 'closed'), 409, 'STATE_CONFLICT');
  await seedCustomer(ledger, 'EMPTY', []);
  for (const status of ['closed', 'active']) {
    assertRefused(await set(risk_officer, 'EMPTY', status), 403, 'AUTH_FORBIDDEN');
    assert.is((await set(ops, 'EMPTY', status)).body.status, status);
  }
});

test("an account's movements cannot be pointed at another account", async ({ customer }) => {
  const answer = await customer(`GET /api/customers/${CUSTOMER}/movements?customer_id=${OTHER}`);
  assertRefused(answer, 422, 'VALIDATION_FAILED');
});

test.run();
