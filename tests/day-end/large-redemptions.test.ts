import * as assert from 'uvu/assert';
import { CALLER, refusal, type TestLedger } from '../support/ledger.js';
import {
  assertHas,
  convert,
  eventTypes,
  holdingOf,
  logPosition,
  redeem,
  scenarios,
  subscribe,
} from '../support/scenario.js';
import { BOND, CUSTOMER, seedCustomer, seedFund, seedNav, STOCK } from '../support/seed.js';
import { assertVerifies, confirmAsPlanned, evening, KILLED, onNode, place, sheetOf } from './steps.js';

const scenario = scenarios('large redemptions');
const [date, TUESDAY, WEDNESDAY] = ['2026-03-02', '2026-03-03', '2026-03-04'];
const HALF = { date, ratios: { [BOND]: '0.5' } };
const figuresOf = ({ days }) =>
  days.map((day) => [day.product_id, day.outstanding_qty, day.net_redemption_qty, day.is_large, day.ratio]);

// A question from China's examination for fund practitioners: a fund of 10 units, each of 100 million shares.
scenario('the published example’s four days have their printed net redemptions', async (ledger) => {
  const days = [
    { out: 3, bought: 5, converted: 0, net_redemption_qty: '-200000000.00', is_large: false },
    { out: 3, bought: 1, converted: 3, net_redemption_qty: '200000000.00', is_large: true },
    { out: 1, bought: 0.4, converted: 1, net_redemption_qty: '60000000.00', is_large: false },
    { out: 4, bought: 2, converted: 0, net_redemption_qty: '200000000.00', is_large: true },
  ];
  const shares = (units: number) => `${units * 10}0000000`;
  const funds = ['F0', 'F1', 'F2', 'F3', 'OTHER'];
  for (const id of funds) await seedFund(ledger, id, { subscribe_fee_rate: '0.0000' });
  await seedCustomer(
    ledger,
    CUSTOMER,
    funds.map((id) => [id, shares(10), 400]),
  );
  for (const [index, { out, bought, converted }] of days.entries()) {
    const product_id = funds[index];
    await place(ledger, redeem(shares(out), { product_id }));
    await place(ledger, subscribe(shares(bought), { product_id }));
    for (const [from_product_id, to_product_id] of converted
      ? [
          [product_id, 'OTHER'],
          ['OTHER', product_id],
        ]
      : [])
      await place(ledger, convert(shares(converted), { from_product_id, to_product_id }));
  }
  await evening(ledger, date, Object.fromEntries(funds.map((id) => [id, '1'])));
  const report = await confirmAsPlanned(ledger, { date });
  days.forEach(({ net_redemption_qty, is_large }, index) =>
    assertHas(report.funds[index], {
      outstanding_qty: '1000000000.00',
      net_redemption_qty,
      is_large,
      ratio: '1.0000',
      deferred_qty: '0.00',
    }),
  );
});

scenario('a ratio is refused on a day that is not large, unless it is forced', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100000', 400]]);
  const groupId = await place(ledger, redeem('100'));
  await evening(ledger, date, { [BOND]: '1' });
  const before = await logPosition(ledger);
  const request = { date, ratios: { [BOND]: '0.01' } };
  for (const dry_run of [true, false])
    await refusal(ledger.confirm({ ...request, dry_run }), 'STATE_CONFLICT');
  assert.is(await logPosition(ledger), before);
  await confirmAsPlanned(ledger, { ...request, force: true });
  assertHas(await ledger.group(groupId), { actual_qty: '1.00', deferred_qty: '99.00' });
});

scenario('a family waits for all its classes, and is counted and cut together', async (ledger) => {
  for (const id of ['A', 'C']) await seedFund(ledger, id, { family_id: 'F', share_class: id });
  await seedCustomer(ledger, CUSTOMER, [
    ['A', '900', 400],
    ['C', '100', 400],
  ]);
  const groups = [
    await place(ledger, redeem('120', { product_id: 'A' })),
    await place(ledger, redeem('80', { product_id: 'C' })),
  ];
  await evening(ledger, date, { A: '1' });
  const waiting = await confirmAsPlanned(ledger, { date });
  assertHas(waiting, { confirmed: 0, days: [] });
  assert.match(waiting.pending[0].message, 'A is fixed together with C');
  await evening(ledger, date, { C: '1' });
  await refusal(ledger.confirm({ date, ratios: { A: '0.5', C: '0.6' } }), 'VALIDATION_FAILED');
  assert.equal(figuresOf(await confirmAsPlanned(ledger, { date, ratios: { C: '0.5' } })), [
    ['A', '1000.00', '200.00', true, '0.5000'],
    ['C', '1000.00', '200.00', true, '0.5000'],
  ]);
  assertHas(await ledger.group(groups[0]), { actual_qty: '60.00' });
  assertHas(await ledger.group(groups[1]), { actual_qty: '40.00' });
});

scenario('a conversion that still waits for its other NAV counts', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', 400]]);
  const groupId = await place(ledger, convert('400'));
  await evening(ledger, date, { [BOND]: '1' });
  assert.equal(figuresOf(await confirmAsPlanned(ledger, HALF)), [
    [BOND, '1000.00', '400.00', true, '0.5000'],
  ]);
  await evening(ledger, date, { [STOCK]: '1' });
  await confirmAsPlanned(ledger, { date });
  assertHas(await ledger.group(groupId), { actual_qty: '200.00', lapsed_qty: '200.00' });
});

scenario(
  'the other fund counts that conversion by the calendar that its day was fixed on',
  async (ledger) => {
    for (const id of [BOND, STOCK]) await seedFund(ledger, id, { subscribe_fee_rate: '0.0000' });
    await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', 5]]);
    const groupId = await place(ledger, convert('400'));
    await evening(ledger, date, { [BOND]: '1' });
    await ledger.confirm(HALF);
    await evening(ledger, WEDNESDAY, {});
    await ledger.importFile({ kind: 'calendar', content: [{ date: TUESDAY }] });
    await seedNav(ledger, STOCK, date, '1');
    // Until Tuesday the lot is held for 6 days, and pays 1.5%. A day more would reach the next tier.
    assert.equal(figuresOf(await confirmAsPlanned(ledger, { date })), [
      [STOCK, '0.00', '-394.00', false, '1.0000'],
      [BOND, '1000.00', '400.00', true, '0.5000'],
    ]);
    assertHas(await ledger.group(groupId), { actual_qty: '200.00', in_qty: '197.00' });
  },
);

scenario('a plan is refused once an order or a NAV has changed', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', 400]]);
  await place(ledger, redeem('10'));
  await evening(ledger, date, { [BOND]: '1' });
  for (const change of [
    () => ledger.submitOrder(redeem('1', { applied_at: date })),
    () => evening(ledger, date, { [BOND]: '1.01' }),
  ]) {
    const { plan } = await ledger.confirm({ date, dry_run: true });
    await change();
    await refusal(ledger.confirm({ date, plan }), 'STATE_CONFLICT');
  }
  assertHas(await ledger.product(BOND), { fixed_through: null });
});

/** Monday is fixed at a half, by a run that dies before it has confirmed the order for 400 of 1,000 shares. */
async function killedAfterFixing(ledger: TestLedger) {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', 400]]);
  const groupId = await place(ledger, redeem('400', { client_request_id: 'k' }));
  await evening(ledger, date, { [BOND]: '1' });
  const dying = onNode(
    ledger,
    async (stream, send) => (stream === 'catalog' ? send() : KILLED),
    (node) => node.confirm(HALF),
  );
  await refusal(dying, 'LEDGER_UNAVAILABLE');
  return groupId;
}

scenario(
  'one run takes a deferred rest through the days that follow, each on its own figures',
  async (ledger) => {
    const groupId = await killedAfterFixing(ledger);
    await evening(ledger, TUESDAY, { [BOND]: '0.9' });
    await place(ledger, redeem('30'));
    await evening(ledger, WEDNESDAY, { [BOND]: '0.8' });
    const report = await confirmAsPlanned(ledger, { date: WEDNESDAY });
    assert.equal(figuresOf(report), [
      [BOND, '1000.00', '400.00', true, '0.5000'],
      [BOND, '800.00', '200.00', true, '1.0000'],
      [BOND, '600.00', '30.00', false, '1.0000'],
    ]);
    // 200 × 1.0 + 200 × 0.9 + 30 × 0.8.
    assertHas(report.funds[0], { out_qty: '430.00', out_amount: '404.00', deferred_qty: '200.00' });

    const [rest, , first] = (await ledger.trades(CUSTOMER)).items;
    assertHas(first, { group_id: groupId, deferred_to: rest.group_id });
    assertHas(rest, { deferred_from: groupId, trade_date: TUESDAY, out_amount: '180.00' });
    assert.equal((await ledger.placeOrder(redeem('400', { client_request_id: 'k' }))).result, first);
    assert.equal((await ledger.confirmations({ date: TUESDAY })).items, [rest]);
    assert.equal(await eventTypes(ledger, rest.group_id), [
      'RedemptionDeferred',
      'LotsDebited',
      'RedeemCompleted',
    ]);
    assert.match(await sheetOf(ledger, groupId), `They go on as ${rest.group_id}, dated ${TUESDAY}`);
    assert.match(await sheetOf(ledger, rest.group_id), `It is the deferred rest of ${groupId}`);
    const heldOn = async (as_of: string) => (await ledger.holdings(CUSTOMER, { as_of })).items[0];
    assertHas(await heldOn(date), { qty: '800.00', reserved_qty: '200.00' });
    assertHas(await heldOn(TUESDAY), { qty: '600.00', reserved_qty: '30.00' });
    await assertVerifies(ledger);
  },
);

scenario('two runs at once defer each rest once', async (ledger) => {
  await killedAfterFixing(ledger);
  await evening(ledger, TUESDAY, { [BOND]: '1' });
  const request = { date: TUESDAY, ratios: { [BOND]: '0.5' } };
  const runs = await onNode(
    ledger,
    (_stream, send) => send(),
    (node) => Promise.all([node.confirm(request), ledger.confirm(request)]),
  );
  assert.is(runs[0].confirmed + runs[1].confirmed, 2);
  assertHas(await holdingOf(ledger), { qty: '700.00', reserved_qty: '100.00' });
  await assertVerifies(ledger);
});

scenario('an order over 10,000 lots is confirmed as one group, and its rest as another', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER);
  const lot = { confirmed_at: '2024-01-02', qty: '1.00', cost_amount: '1.00' };
  const lots = Array.from({ length: 10_200 }, (_, index) => ({ lot_id: `L${index}`, ...lot }));
  const opening = { product_id: BOND, source: 'lots', lots } as const;
  await ledger.parts.core.execute(CUSTOMER, { type: 'LoadOpeningLots', opening }, CALLER);
  const groupId = await place(ledger, redeem('10200'));
  await evening(ledger, date, { [BOND]: '1.1' });
  await ledger.confirm({ date, ratios: { [BOND]: '0.99' } });
  const result = await ledger.group(groupId);
  assertHas(result, { batch_count: 10_098, out_amount: '11107.80', deferred_qty: '102.00' });
  assert.equal(await eventTypes(ledger, result.deferred_to!), ['RedemptionDeferred']);
  await evening(ledger, TUESDAY, { [BOND]: '1' });
  assertHas(await ledger.confirm({ date: TUESDAY }), { confirmed: 1 });
  assert.is(await holdingOf(ledger), undefined);
});

scenario('expire lists no rest that a run has yet to defer', async (ledger) => {
  const groupId = await killedAfterFixing(ledger);
  const stuck = await place(ledger, subscribe('100'));
  ledger.clock.set('2026-03-09T10:00:00');
  const dry = await ledger.expire({ dry_run: true });
  assert.equal(
    [dry.confirmable, dry.expired].map((orders) => orders.map((order) => order.group_id)),
    [[groupId], [stuck]],
  );
  assert.equal(await ledger.expire(), { ...dry, dry_run: false });
});

scenario.run();
