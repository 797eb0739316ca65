import * as assert from 'uvu/assert';
import { addDays } from '../../src/domain/dates.js';
import { holdingGroupIdOf } from '../../src/domain/ids.js';
import { MONEY, MONEY_FUND } from '../support/example.js';
import { refusal, resultOf, type TestLedger } from '../support/ledger.js';
import { assertHas, convert, holdingOf, logPosition, redeem, scenarios } from '../support/scenario.js';
import { BOND, CUSTOMER, seedCustomer, seedFund, seedIncome } from '../support/seed.js';
import { assertVerifies, confirmAsPlanned, evening, KILLED, onNode, place, sheetOf } from './steps.js';

const scenario = scenarios('money funds');
const [MON, THU, FRI, SUN] = ['2026-03-02', '2026-03-05', '2026-03-06', '2026-03-08'];

/** Each holder has 10,000 shares, which have earned 1.00 on each of that many days. */
async function earnFor(ledger: TestLedger, days: number, holders = [CUSTOMER]) {
  await seedFund(ledger, MONEY, { ...MONEY_FUND, income_compounds: false });
  for (const id of holders) await seedCustomer(ledger, id, [[MONEY, '10000', 400]]);
  await evening(ledger, addDays(MON, days - 1), {});
  await seedIncome(
    ledger,
    MONEY,
    Object.fromEntries(Array.from({ length: days }, (_, day) => [addDays(MON, day), '1'])),
  );
}

const unpaidOn = async (ledger: TestLedger, as_of: string) =>
  (await ledger.holdings(CUSTOMER, { as_of })).items.find(({ product_id }) => product_id === MONEY)
    ?.unpaid_income;

scenario('after 250 days of income a holder has one lot, and can leave', async (ledger) => {
  await earnFor(ledger, 250);
  const date = addDays(MON, 99);
  await ledger.carry({ date });
  assertHas(await holdingOf(ledger, MONEY), { qty: '10100.00', unpaid_income: '151.50' });
  const left = await resultOf(ledger.trade(redeem('10100', { product_id: MONEY })));
  assertHas(left, { batch_count: 1, net_amount: '10251.50' });
  const past = await Promise.all([98, 99, 100, 249].map((days) => unpaidOn(ledger, addDays(MON, days))));
  assert.equal(past, ['99.00', '0.00', '1.01', undefined]);
  const carried = holdingGroupIdOf('income', CUSTOMER, { productId: MONEY, distributorId: 'direct' }, date);
  assert.match(await sheetOf(ledger, carried), /Unpaid income through .+: 100\.00/);
  await sheetOf(ledger, left.group_id);
  await assertVerifies(ledger);
});

scenario('an order does not settle a loss that a later day’s trade has settled', async (ledger) => {
  await earnFor(ledger, 3);
  ledger.clock.set(`${THU}T10:00:00`);
  const groupId = await place(ledger, redeem('5', { product_id: MONEY }));
  await evening(ledger, THU, { [MONEY]: '1' });
  await evening(ledger, FRI, {});
  await seedIncome(ledger, MONEY, { [THU]: '-13', [FRI]: '-1' });
  // 3 × 1.00 - 13.00 - 1.00, which the 7 shares that are left cannot cover.
  assertHas(await resultOf(ledger.trade(redeem('9993', { product_id: MONEY }))), { income_paid: '-11.00' });
  assert.equal((await confirmAsPlanned(ledger, { date: THU })).pending, []);
  assertHas(await ledger.group(groupId), { net_amount: '5.00' });
  await assertVerifies(ledger);
});

scenario(
  'Friday’s conversion of all the shares waits for the weekend’s income, and says so',
  async (ledger) => {
    await earnFor(ledger, 4);
    const groupId = await place(ledger, convert('10000', { from_product_id: MONEY, to_product_id: BOND }));
    await evening(ledger, FRI, { [MONEY]: '1', [BOND]: '1' });
    await seedIncome(ledger, MONEY, { [FRI]: '1' });
    assert.match((await confirmAsPlanned(ledger, { date: FRI })).pending[0].message, `no income for ${SUN}`);
    assertHas((await ledger.carry({ date: FRI })).funds[0], { holdings: 0, passed_over_count: 1 });
    await evening(ledger, SUN, {});
    await seedIncome(ledger, MONEY, { [SUN]: '2' });
    await confirmAsPlanned(ledger, { date: FRI });
    // The top-up is 10,000 × 0.003 / 1.003.
    assertHas(await ledger.group(groupId), { income_paid: '7.00', diff_fee: '29.91', in_qty: '9977.09' });
    assert.equal([await unpaidOn(ledger, THU), await unpaidOn(ledger, FRI)], ['4.00', undefined]);
    assertHas((await ledger.carry({ date: FRI })).funds[0], { holdings: 0, passed_over_count: 0 });
    assert.match(await sheetOf(ledger, groupId), /Amount in: .+ \+ 7\.00 =/);
    await assertVerifies(ledger);
  },
);

scenario('a carry does what its dry run showed, however it is killed or doubled', async (ledger) => {
  const holders = ['A', 'B', 'C'];
  await earnFor(ledger, 4, holders);
  const before = await logPosition(ledger);
  const dry = await ledger.carry({ date: MON, dry_run: true });
  assert.is(await logPosition(ledger), before);
  assertHas(dry.funds[0], { holdings: 3, qty: '3.00' });
  assert.equal(await ledger.carry({ date: MON }), { ...dry, dry_run: false });
  await onNode(
    ledger,
    async (stream, send) => (stream.endsWith('B') ? KILLED : send()),
    (node) => refusal(node.carry({ date: THU }), 'LEDGER_UNAVAILABLE'),
  );
  await Promise.all([
    ledger.carry({ date: THU }),
    onNode(
      ledger,
      (_stream, send) => send(),
      (node) => node.carry({ date: THU }),
    ),
  ]);
  for (const id of holders)
    assertHas(await holdingOf(ledger, MONEY, id), { qty: '10004.00', unpaid_income: '0.00' });
  await assertVerifies(ledger);
});

scenario(
  'transferred shares earn for one holder at a time, and not before their lot does',
  async (ledger) => {
    await earnFor(ledger, 4, ['B']);
    await seedCustomer(ledger, CUSTOMER, [[BOND, '10000', 400]]);
    await seedCustomer(ledger, 'HEIR');
    await place(ledger, convert('10000', { to_product_id: MONEY }));
    await evening(ledger, FRI, { [MONEY]: '1', [BOND]: '1' });
    await ledger.confirm({ date: FRI });
    for (const from_customer_id of [CUSTOMER, 'B'])
      await ledger.transfer({
        from_customer_id,
        to_customer_id: 'HEIR',
        product_id: MONEY,
        qty: '10000',
        reason: 'gift',
        client_request_id: 'k',
      });
    await evening(ledger, '2026-03-09', {});
    await seedIncome(ledger, MONEY, { [FRI]: '1', [SUN]: '2', '2026-03-09': '4' });
    const unpaid = await Promise.all(
      [CUSTOMER, 'B', 'HEIR'].map(async (id) => (await holdingOf(ledger, MONEY, id))?.unpaid_income),
    );
    assert.equal(unpaid, [undefined, '5.00', '10.00']);
    assertHas((await ledger.carry({ date: '2026-03-09' })).funds[0], { qty: '10.00', cash_paid: '5.00' });
    await assertVerifies(ledger);
  },
);

scenario.run();
