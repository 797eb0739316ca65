import * as assert from 'uvu/assert';
import { refusal, resultOf, type TestLedger } from '../support/ledger.js';
import { assertHas, convert, holdingOf, redeem, scenarios, subscribe } from '../support/scenario.js';
import {
  BOND,
  CUSTOMER,
  seedCustomer,
  seedDistributors,
  seedFund,
  STOCK,
  type LotSeed,
} from '../support/seed.js';
import { assertVerifies, confirmAsPlanned, evening, onNode, place, sheetOf } from './steps.js';

const scenario = scenarios('distributors’ orders');
const [MONDAY, TUESDAY] = ['2026-03-02', '2026-03-03'];
const LATE = subscribe('10030', { applied_at: `${MONDAY}T14:30:00`, client_request_id: 'k' });
/** 10,030.00 less the fee is 10,000.00, at Monday's NAV of 1.25. */
const ON_MONDAYS_TERMS = {
  status: 'completed',
  trade_date: MONDAY,
  in_qty: '8000.00',
  confirmed_at: TUESDAY,
};

async function mondayEvening(ledger: TestLedger) {
  await seedCustomer(ledger, CUSTOMER);
  await evening(ledger, MONDAY, { [BOND]: '1.25' });
}

scenario('a file that comes after the close is priced on its orders’ own day', async (ledger) => {
  await mondayEvening(ledger);
  await evening(ledger, TUESDAY, { [BOND]: '1.6' });
  await refusal(ledger.placeOrder(LATE), 'DAY_CLOSED');
  const { group_id } = await resultOf(ledger.submitOrder(LATE));
  await confirmAsPlanned(ledger, { date: TUESDAY });
  assertHas(await ledger.group(group_id), ON_MONDAYS_TERMS);
  assertHas(await ledger.submitOrder(LATE), { replayed: true });
  assert.match(await sheetOf(ledger, group_id), 'The distributor took it at 2026-03-02T06:30:00.000Z');
  await assertVerifies(ledger);
});

scenario('a run closes every day through its own, for each fund that has its NAV', async (ledger) => {
  await mondayEvening(ledger);
  await evening(ledger, TUESDAY, { [BOND]: '1.6' });
  await ledger.confirm({ date: TUESDAY });
  await refusal(ledger.submitOrder(LATE), 'DAY_CLOSED');
  assertHas(await resultOf(ledger.submitOrder({ ...LATE, product_id: STOCK })), { trade_date: MONDAY });
  assertHas(await ledger.product(BOND), { fixed_through: TUESDAY, deals_by_orders: false });
  assertHas(await ledger.product(STOCK), { fixed_through: null, deals_by_orders: true });
});

scenario('two distributors’ orders with one application number are two orders', async (ledger) => {
  await seedDistributors(ledger, '002', '303');
  await mondayEvening(ledger);
  for (const distributor_id of ['002', '303'])
    assertHas(await ledger.submitOrder({ ...LATE, distributor_id }), { replayed: false });
  await ledger.confirm({ date: MONDAY });
  ledger.clock.set('2026-03-04T10:00:00');
  const sale = await place(ledger, convert('3000', { distributor_id: '303' }));
  await evening(ledger, '2026-03-04', { [BOND]: '1.25', [STOCK]: '1' });
  await ledger.confirm({ date: '2026-03-04' });
  const sharesOn = async (as_of?: string) =>
    (await ledger.holdings(CUSTOMER, { as_of })).items
      .at(-1)!
      .by_distributor.map((each) => [each.distributor_id, each.qty]);
  assert.equal(await sharesOn(TUESDAY), [
    ['002', '8000.00'],
    ['303', '8000.00'],
  ]);
  assert.equal(await sharesOn(), [
    ['002', '8000.00'],
    ['303', '5000.00'],
  ]);
  assert.equal(await ledger.holdings(CUSTOMER, { as_of: '2026-03-04' }), await ledger.holdings(CUSTOMER));
  const first = await ledger.lots(CUSTOMER, { limit: 2 });
  const last = await ledger.lots(CUSTOMER, { limit: 2, cursor: first.next! });
  assert.equal(
    [...first.items, ...last.items].map((lot) => lot.distributor_id),
    ['303', '002', '303'],
  );
  assert.match(await sheetOf(ledger, sale), `${CUSTOMER} at 303`);
  await assertVerifies(ledger);
});

/** Monday's order comes in just before, or just after, a run for `date` stores its fixing. */
function runMeetsOrder(
  ledger: TestLedger,
  date: string,
  when: 'before' | 'after',
  submit: () => Promise<unknown>,
) {
  let appends = 0;
  return onNode(
    ledger,
    async (_stream, send) => {
      const isFixing = appends++ === 0;
      if (isFixing && when === 'before') await submit();
      const outcome = await send();
      if (isFixing && when === 'after') await submit();
      return outcome;
    },
    (node) => node.confirm({ date }),
  );
}

const onlyOrder = async (ledger: TestLedger) => (await ledger.trades(CUSTOMER)).items[0];

scenario('an order stored between a run’s plan and its fixing is confirmed by that run', async (ledger) => {
  await mondayEvening(ledger);
  assertHas(await runMeetsOrder(ledger, MONDAY, 'before', () => ledger.submitOrder(LATE)), { confirmed: 1 });
  assertHas(await onlyOrder(ledger), ON_MONDAYS_TERMS);
  await assertVerifies(ledger);
});

scenario('an order that comes just after the fixing is refused', async (ledger) => {
  await mondayEvening(ledger);
  await runMeetsOrder(ledger, MONDAY, 'after', () => refusal(ledger.submitOrder(LATE), 'DAY_CLOSED'));
  assertHas(await ledger.product(BOND), { fixed_through: MONDAY });
  assert.is(await onlyOrder(ledger), undefined);
});

scenario(
  'an order accepted before the fixing, and stored after the whole run, confirms itself',
  async (ledger) => {
    await mondayEvening(ledger);
    let appends = 0;
    const append = async (_stream, send) => {
      if (appends++ === 0) assertHas(await ledger.confirm({ date: MONDAY }), { confirmed: 0 });
      return send();
    };
    assertHas(await onNode(ledger, append, (node) => resultOf(node.submitOrder(LATE))), ON_MONDAYS_TERMS);
    await assertVerifies(ledger);
  },
);

scenario(
  'an order that races the fixing of a later day is listed, and the next run confirms it',
  async (ledger) => {
    await mondayEvening(ledger);
    await evening(ledger, TUESDAY, { [BOND]: '1.6' });
    const { pending } = await runMeetsOrder(ledger, TUESDAY, 'before', () => ledger.submitOrder(LATE));
    assert.match(pending[0].message, 'came in after the run began');
    assertHas(await confirmAsPlanned(ledger, { date: TUESDAY }), { confirmed: 1, pending: [] });
    assertHas(await onlyOrder(ledger), ON_MONDAYS_TERMS);
    await assertVerifies(ledger);
  },
);

scenario('a lock of a year holds on day 50, and a limited fund refuses 50 million', async (ledger) => {
  await seedFund(ledger, BOND, { nav: null, lock_months: 12, daily_purchase_limit: '1000000.00' });
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 50]]);
  assert.match(
    (await refusal(ledger.placeOrder(redeem('100')), 'INSUFFICIENT_SHARES')).message,
    '100.00 are locked, the first of them until 2027-01-11',
  );
  assertHas(await holdingOf(ledger), { free_qty: '100.00', sellable_qty: '0.00' });
  await refusal(ledger.placeOrder(subscribe('50000000')), 'PURCHASE_LIMIT_EXCEEDED');
  const groupId = await place(ledger, subscribe('1000000'));
  await evening(ledger, MONDAY, { [BOND]: '1' });
  await ledger.confirm({ date: MONDAY });
  assert.match(await sheetOf(ledger, groupId), 'It is locked until 2027-03-03');
  await assertVerifies(ledger);
});

scenario('a saver’s 250 lots leave by one order', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, Array<LotSeed>(250).fill([BOND, '10', 100]));
  await refusal(ledger.trade(redeem('2500')), 'TOO_MANY_LOTS');
  const groupId = await place(ledger, redeem('2500'));
  await evening(ledger, MONDAY, { [BOND]: '1.1' });
  await ledger.confirm({ date: MONDAY });
  // Each lot gives 11.00, and 0.5% of that rounds to 0.06.
  assertHas(await ledger.group(groupId), { batch_count: 250, out_amount: '2750.00', redeem_fee: '15.00' });
  await assertVerifies(ledger);
});

scenario.run();
