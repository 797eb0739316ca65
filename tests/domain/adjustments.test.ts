import * as assert from 'uvu/assert';
import { adjustmentSchema } from '../../src/domain/account/requests.js';
import { CALLER, refusal, resultOf, type TestLedger } from '../support/ledger.js';
import { assertHas, convert, holdingOf, redeem, scenarios } from '../support/scenario.js';
import { BOND, CUSTOMER, seedCustomer, seedNav, STOCK } from '../support/seed.js';

const scenario = scenarios('adjustments, freezes and past dates');

const adjust = (ledger: TestLedger, adjustment_id: string, qty: string, rest: object = {}) => {
  const adjustment = adjustmentSchema.parse({
    adjustment_id,
    product_id: BOND,
    qty,
    date: '2026-03-01',
    reason: 'test',
    ...rest,
  });
  return ledger.parts.core.execute(CUSTOMER, { type: 'AdjustShares', adjustment }, CALLER);
};
const lotsOf = async (ledger: TestLedger, as_of?: string) =>
  (await ledger.lots(CUSTOMER, { as_of })).items.map((lot) => [lot.confirmed_at, lot.remain_qty]);

scenario('a credit is a new lot in its place in the queue, and is made once', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [
    [BOND, '100', '2025-01-01'],
    [BOND, '100', '2026-02-01'],
  ]);
  await adjust(ledger, 'A1', '5', { date: '2025-06-01', cost_amount: '6' });
  assert.equal((await adjust(ledger, 'A1', '5.00', { date: '2025-06-01', cost_amount: '6' })).events, []);
  await refusal(adjust(ledger, 'A1', '6'), 'STATE_CONFLICT');
  assert.equal(await lotsOf(ledger), [
    ['2025-01-01', '100.00'],
    ['2025-06-01', '5.00'],
    ['2026-02-01', '100.00'],
  ]);
  assertHas(await holdingOf(ledger), { qty: '205.00', cost_amount: '206.00' });
});

scenario('a debit comes from the named lot or the oldest, and never from promised shares', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [
    [BOND, '100', '2025-01-01'],
    [BOND, '100', '2026-02-01'],
  ]);
  await adjust(ledger, 'A1', '-10', { lot_id: 'L2' });
  await ledger.placeOrder(redeem('80'));
  await refusal(adjust(ledger, 'A2', '-20.01', { lot_id: 'L1' }), 'INSUFFICIENT_SHARES');
  await refusal(adjust(ledger, 'A2', '-110.01'), 'INSUFFICIENT_SHARES');
  await refusal(adjust(ledger, 'A2', '-1', { lot_id: 'L9' }), 'VALIDATION_FAILED');
  await adjust(ledger, 'A2', '-30');
  assert.equal(await lotsOf(ledger), [
    ['2025-01-01', '80.00'],
    ['2026-02-01', '80.00'],
  ]);
  assertHas(await holdingOf(ledger), { qty: '160.00', cost_amount: '160.00', free_qty: '80.00' });
});

scenario('frozen shares cannot be sold or frozen again until they are released', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]]);
  const { freeze_id } = await ledger.freeze(
    CUSTOMER,
    { product_id: BOND, qty: '60', reason: 'pledge' },
    CALLER,
  );
  assertHas(await holdingOf(ledger), { free_qty: '40.00', frozen_qty: '60.00' });
  await refusal(ledger.trade(redeem('40.01')), 'INSUFFICIENT_SHARES');
  await refusal(ledger.placeOrder(redeem('40.01')), 'INSUFFICIENT_SHARES');
  await refusal(
    ledger.freeze(CUSTOMER, { product_id: BOND, qty: '40.01', reason: 'again' }),
    'INSUFFICIENT_SHARES',
  );
  await ledger.release(CUSTOMER, freeze_id, CALLER);
  assertHas(await ledger.release(CUSTOMER, freeze_id), { released_by: 'test' });
  await refusal(ledger.release(CUSTOMER, 'FRZ-9'), 'FREEZE_NOT_FOUND');
  assertHas(await holdingOf(ledger), { free_qty: '100.00', frozen_qty: '0.00' });
});

scenario('a freeze that is sent twice under one key freezes once', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]]);
  const request = { product_id: BOND, qty: '30', reason: 'pledge', client_request_id: 'k' };
  assert.equal(await ledger.freeze(CUSTOMER, request), await ledger.freeze(CUSTOMER, request));
  await refusal(ledger.freeze(CUSTOMER, { ...request, qty: '31' }), 'IDEMPOTENCY_KEY_REUSED');
  assertHas(await holdingOf(ledger), { frozen_qty: '30.00' });
  assert.is((await ledger.verify()).ok, true);
});

scenario('a view as of a date counts trades by trade date and opening lots by their own', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [
    [BOND, '100', '2026-01-01', '90'],
    [BOND, '50', '2026-02-01', '60'],
  ]);
  const { in_qty } = await resultOf(ledger.trade(convert('120')));
  ledger.clock.set('2026-03-03T10:00:00');
  await seedNav(ledger, BOND, '2026-03-03', '1.2');
  await ledger.trade(redeem('30'));
  const asOf = async (as_of: string) =>
    (await ledger.holdings(CUSTOMER, { as_of })).items.map((held) => [
      held.product_id,
      held.qty,
      held.cost_amount,
      held.nav,
    ]);
  assert.equal(await asOf('2025-12-31'), []);
  assert.equal(await asOf('2026-01-31'), [[BOND, '100.00', '90.00', null]]);
  assert.equal(await asOf('2026-03-01'), [[BOND, '150.00', '150.00', '1.0300']]);
  assert.equal((await asOf('2026-03-02'))[1], [BOND, '30.00', '30.00', '1.0300']);
  assert.equal(
    (await asOf('2026-03-03')).map(([id, qty]) => [id, qty]),
    [[STOCK, in_qty]],
  );
  assert.equal((await lotsOf(ledger, '2026-03-02'))[1], ['2026-02-01', '30.00']);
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

scenario('a credit may name its new lot, and a debit cannot be dated before its lots', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100', '2026-02-01']]);
  await adjust(ledger, 'A1', '5', { lot_id: 'DIVIDEND' });
  for (const lot_id of ['DIVIDEND', 'L1', 'LOT-000000000009'])
    await refusal(adjust(ledger, 'A2', '5', { lot_id }), 'VALIDATION_FAILED');
  await refusal(adjust(ledger, 'A2', '-1', { date: '2026-01-31' }), 'VALIDATION_FAILED');
  assert.equal(
    (await ledger.lots(CUSTOMER)).items.map((lot) => [lot.lot_id, lot.remain_qty]),
    [
      ['L1', '100.00'],
      ['DIVIDEND', '5.00'],
    ],
  );
});

scenario.run();
