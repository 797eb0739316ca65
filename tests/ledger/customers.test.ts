import * as assert from 'uvu/assert';
import { CALLER, refusal } from '../support/ledger.js';
import { assertHas, convert, holdingOf, scenarios } from '../support/scenario.js';
import { BOND, CUSTOMER, seedCustomer } from '../support/seed.js';

const scenario = scenarios('customers, freezes and lists');

scenario('a change of a customer answers with what is stored, even if that is as it was', async (ledger) => {
  const stored = { risk_level: 'C2', risk_expires_at: '2027-01-01', assessed_at: '2026-01-01' } as const;
  await seedCustomer(ledger, CUSTOMER, [], stored);
  const change = {
    name: 'Renamed',
    risk_level: 'C5',
    risk_expires_at: '2028-01-01',
    assessed_at: '2025-12-31',
  } as const;
  const expected = {
    customer_id: CUSTOMER,
    name: 'Renamed',
    ...stored,
    holder_type: 'individual',
    status: 'active',
  };
  assert.equal(await ledger.putCustomer(CUSTOMER, change), expected);
  assert.equal(await ledger.putCustomer(CUSTOMER, change), expected);
});

scenario('an old customers file cannot bring back a rating that an undated one lowered', async (ledger) => {
  const load = (rating: object) =>
    ledger.importFile({ kind: 'customers', content: [{ customer_id: CUSTOMER, name: 'A', ...rating }] });
  const old = { risk_level: 'C5', risk_expires_at: '2027-01-01', assessed_at: '2026-01-01' };
  await load(old);
  await load({ risk_level: 'C1', risk_expires_at: '2027-03-01' });
  await load(old);
  assertHas(await ledger.customer(CUSTOMER), { risk_level: 'C1', assessed_at: '2026-03-02' });
});

scenario('a repeated freeze or release gets the first answer', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]]);
  const request = { product_id: BOND, qty: '30', reason: 'pledge', client_request_id: 'k' };
  const frozen = await ledger.freeze(CUSTOMER, request);
  assert.equal(await ledger.freeze(CUSTOMER, request), frozen);
  assertHas(await holdingOf(ledger), { frozen_qty: '30.00' });
  await ledger.release(CUSTOMER, frozen.freeze_id, CALLER);
  assertHas(await ledger.release(CUSTOMER, frozen.freeze_id), { released_by: 'test' });
  assert.is((await ledger.verify()).ok, true);
});

scenario('lots and trades page without gaps or repeats', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]]);
  const keys = ['a', 'b', 'c', 'd', 'e'];
  for (const client_request_id of keys) await ledger.trade(convert('1', { client_request_id }));
  const walk = async (list: (query: object) => Promise<any>) => {
    const items = [];
    for (let cursor: string | null | undefined; cursor !== null;) {
      const page = await list({ cursor, limit: 2 });
      items.push(...page.items);
      cursor = page.next;
    }
    return items;
  };
  assert.equal(
    (await walk((query) => ledger.trades(CUSTOMER, query))).map((trade) => trade.client_request_id),
    keys.toReversed(),
  );
  const lots = await walk((query) => ledger.lots(CUSTOMER, query));
  assert.equal(
    lots.map((lot) => lot.lot_id),
    [1, 2, 3, 4, 5].map((n) => `LOT-00000000000${n}`).concat('L1'),
  );
  await refusal(ledger.lots(CUSTOMER, { cursor: 'nonsense' }), 'VALIDATION_FAILED');
});

scenario.run();
