import * as assert from 'uvu/assert';
import { holdingGroupIdOf } from '../../src/domain/ids.js';
import { dividendOf, splitOf } from '../support/example.js';
import { refusal, resultOf, type TestLedger } from '../support/ledger.js';
import {
  assertHas,
  convert,
  eventTypes,
  holdingOf,
  redeem,
  scenarios,
  subscribe,
} from '../support/scenario.js';
import {
  BOND,
  CUSTOMER,
  seedAction,
  seedCalendar,
  seedCustomer,
  seedFund,
  seedNav,
  STOCK,
} from '../support/seed.js';
import { assertVerifies, confirmAsPlanned, evening, KILLED, onNode, place, sheetOf } from './steps.js';

const scenario = scenarios('dividends and splits in the evening run');
const [MON, TUE, WED, THU] = ['2026-03-02', '2026-03-03', '2026-03-04', '2026-03-05'];

const groupOf = (kind: 'dividend' | 'split', date: string, customerId = CUSTOMER) =>
  holdingGroupIdOf(kind, customerId, { productId: BOND, distributorId: 'direct' }, date);
const asOf = async (ledger: TestLedger, as_of: string) =>
  (await ledger.holdings(CUSTOMER, { as_of })).items[0];
const reinvest = (ledger: TestLedger, customerId = CUSTOMER) =>
  ledger.setDividendMethod(customerId, { product_id: BOND, method: 'reinvest' });

scenario('a split keeps a holder’s 922 days, and no view pairs old shares with a new NAV', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '10000', 922]]);
  await seedAction(ledger, BOND, splitOf(TUE, '2'));
  await evening(ledger, MON, { [BOND]: '2' });
  const request = redeem('4000', { client_request_id: 'k' });
  const sale = await place(ledger, request);
  await evening(ledger, TUE, { [BOND]: '1' });
  const old = { qty: '10000.00', nav: '2.0000', market_value: '20000.00' };
  for (const view of [await holdingOf(ledger), await asOf(ledger, TUE)]) assertHas(view, old);
  await refusal(ledger.quote(redeem('1'), 'order'), 'STATE_CONFLICT');

  const { actions, days } = await confirmAsPlanned(ledger, { date: TUE });
  assertHas(actions[0], { status: 'finished', holdings: 1, added_qty: '10000.00' });
  assertHas(days[0], { outstanding_qty: '20000.00', net_redemption_qty: '8000.00' });
  assertHas(await resultOf(ledger.placeOrder(request)), { actual_qty: '8000.00', net_amount: '8000.00' });
  assertHas(await asOf(ledger, MON), { ...old, reserved_qty: '4000.00' });
  assert.equal(await asOf(ledger, TUE), await holdingOf(ledger));
  assertHas(await resultOf(ledger.trade(redeem('12000'))), { redeem_fee: '0.00' });
  assert.equal(await eventTypes(ledger, sale), [
    'RedeemRequested',
    'OrderScaled',
    'LotsDebited',
    'RedeemCompleted',
  ]);
  assert.match(await sheetOf(ledger, groupOf('split', TUE)), '10000.00 × 2.0000');
  await sheetOf(ledger, sale);
  await assertVerifies(ledger);
});

scenario(
  'a late split of trades at an earlier NAV shows in the books from each trade’s day',
  async (ledger) => {
    for (const id of [CUSTOMER, 'B']) await seedCustomer(ledger, id, [[BOND, '1000', 400]]);
    await evening(ledger, MON, { [BOND]: '2' });
    ledger.clock.set(`${WED}T10:00:00`);
    // After the fee of 0.3%, this buys 500 old shares.
    await ledger.trade(subscribe('1003', { product_id: BOND }));
    await ledger.trade(redeem('1000', { customer_id: 'B' }));
    await seedAction(ledger, BOND, splitOf(TUE, '2'));
    await seedNav(ledger, BOND, TUE, '1');
    await evening(ledger, WED, { [BOND]: '1' });

    const { days } = await confirmAsPlanned(ledger, { date: WED });
    assertHas(days[0], { date: WED, outstanding_qty: '4000.00' });
    for (const [date, total, split] of [
      [TUE, '4000.00', { split_in_qty: '2000.00', split_out_qty: '0.00' }],
      [WED, '3000.00', { split_in_qty: '500.00', split_out_qty: '1000.00' }],
    ] as const) {
      const { funds } = await ledger.report({ from: date, to: date });
      assertHas(funds[0], { product_id: BOND, closing_qty: total, ...split });
      assertHas(await ledger.register(BOND, { as_of: date }), { total_qty: total });
    }
    const { items } = await ledger.statement('B', { from: TUE, to: WED });
    assert.equal(
      items.map(({ balance_qty }) => balance_qty),
      ['2000.00', '1000.00', '0.00'],
    );
    await assertVerifies(ledger);
  },
);

scenario('a reverse split that is declared late counts only the shares that it takes', async (ledger) => {
  for (const id of [CUSTOMER, 'B']) await seedCustomer(ledger, id, [[BOND, '1000', 400]]);
  await evening(ledger, TUE, { [BOND]: '1' });
  await ledger.trade(redeem('1000'));
  await seedAction(ledger, BOND, splitOf(TUE, '0.5'));
  await evening(ledger, WED, { [BOND]: '1' });

  const { actions, days } = await confirmAsPlanned(ledger, { date: WED });
  assertHas(actions[0], { entitled_qty: '2000.00', added_qty: '-500.00' });
  assertHas(days[0], { date: WED, outstanding_qty: '500.00' });
});

scenario(
  'a day and its dividend share one NAV, though a correction of it was interrupted',
  async (ledger) => {
    await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', 400]]);
    await seedAction(ledger, BOND, dividendOf(TUE, '0.1'));
    await evening(ledger, TUE, { [BOND]: '1' });
    await onNode(
      ledger,
      async (stream, send) => (stream === 'catalog' ? KILLED : send()),
      (node) => refusal(seedNav(node, BOND, TUE, '1.01'), 'LEDGER_UNAVAILABLE'),
    );
    const { days } = await confirmAsPlanned(ledger, { date: TUE });
    assertHas(days[0], { product_id: BOND, nav: '1.0100' });
    assertHas(await ledger.group(groupOf('dividend', TUE)), { nav: '1.0100' });
  },
);

scenario(
  'fund 000148 paid 0.0190 a share on 2020-02-17: Friday’s buyer and Monday’s seller get it',
  async (ledger) => {
    // Its NAV, as Eastmoney publishes it, fell from 1.147 to 1.129.
    const [friday, monday] = ['2026-03-06', '2026-03-09'];
    await seedFund(ledger, BOND, { subscribe_fee_rate: '0.0000' });
    for (const id of ['early-buyer', 'late-buyer']) await seedCustomer(ledger, id);
    for (const id of ['early-seller', 'late-seller']) await seedCustomer(ledger, id, [[BOND, '10000', 400]]);
    await reinvest(ledger, 'early-buyer');
    await seedAction(ledger, BOND, dividendOf(monday, '0.0190'));
    for (const [date, who, nav] of [
      [friday, 'early', '1.147'],
      [monday, 'late', '1.129'],
    ]) {
      ledger.clock.set(`${date}T10:00:00`);
      await place(ledger, subscribe('11470', { customer_id: `${who}-buyer` }));
      await place(ledger, redeem('10000', { customer_id: `${who}-seller` }));
      await evening(ledger, date, { [BOND]: nav });
    }
    const report = await confirmAsPlanned(ledger, { date: monday });
    assert.is(report.confirmed, 4);
    assertHas(report.actions[0], {
      holdings: 2,
      entitled_qty: '20000.00',
      cash_paid: '190.00',
      added_qty: '168.29',
    });
    assertHas(await ledger.group(groupOf('dividend', monday, 'late-seller')), {
      cash_paid: '190.00',
      pay_date: '2026-03-11',
    });
    assert.match(await sheetOf(ledger, groupOf('dividend', monday, 'early-buyer')), '190.00 ÷ 1.1290');
    await assertVerifies(ledger);
  },
);

/** Three holders, a dividend on Tuesday and a split on Wednesday, orders on every day, and nothing confirmed. */
async function busyWeek(ledger: TestLedger) {
  await seedFund(ledger, BOND, { subscribe_fee_rate: '0.0000' });
  for (const id of [CUSTOMER, 'B', 'C']) await seedCustomer(ledger, id, [[BOND, '1000', 400]]);
  for (const id of [CUSTOMER, 'B']) await reinvest(ledger, id);
  await seedAction(ledger, BOND, dividendOf(TUE, '0.1'));
  await seedAction(ledger, BOND, splitOf(WED, '2'));
  for (const [date, nav, request] of [
    [MON, '1', subscribe('1000')],
    [TUE, '1', redeem('100')],
    [WED, '0.5', redeem('100')],
    [THU, '0.5', redeem('1', { customer_id: 'C' })],
  ] as const) {
    ledger.clock.set(`${date}T10:00:00`);
    await place(ledger, request);
    await evening(ledger, date, { [BOND]: nav });
  }
}

async function assertWeekIsDone(ledger: TestLedger) {
  const held = await Promise.all(
    [CUSTOMER, 'B', 'C'].map(async (id) => (await holdingOf(ledger, BOND, id))?.qty),
  );
  // ((1,000 + 1,000) × 1.1 - 100) × 2 - 200, then 1,000 × 1.1 × 2, then (1,000 - 1) × 2: a pending order is split too.
  assert.equal(held, ['4000.00', '2200.00', '1998.00']);
  assert.equal(
    (await ledger.actions(BOND)).items.map(({ status }) => status),
    ['finished', 'finished'],
  );
  await assertVerifies(ledger);
}

scenario('one run does several evenings in order, as its dry run showed', async (ledger) => {
  await busyWeek(ledger);
  const { days } = await confirmAsPlanned(ledger, { date: THU });
  assert.equal(
    days.map(({ outstanding_qty }) => outstanding_qty),
    ['3000.00', '4000.00', '8400.00', '8200.00'],
  );
  assertHas((await ledger.confirm({ date: WED })).actions[0], { holdings: 0, status: 'finished' });
  await assertWeekIsDone(ledger);
});

scenario('a run that is killed after every append, or doubled, gives each action once', async (ledger) => {
  await busyWeek(ledger);
  for (let runs = 0; runs < 12; runs++) {
    let appends = 0;
    await onNode(
      ledger,
      async (_stream, send) => (appends++ === 0 ? send() : KILLED),
      (node) => refusal(node.confirm({ date: THU }), 'LEDGER_UNAVAILABLE'),
    );
  }
  await Promise.all([
    ledger.confirm({ date: THU }),
    onNode(
      ledger,
      (_stream, send) => send(),
      (node) => node.confirm({ date: THU }),
    ),
  ]);
  await assertWeekIsDone(ledger);
});

scenario('a plan is refused if the declaration, or what a holder would get, has changed', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', 400]]);
  await seedAction(ledger, BOND, dividendOf(TUE, '0.1'));
  await evening(ledger, TUE, { [BOND]: '1' });
  for (const change of [
    () => seedAction(ledger, BOND, dividendOf(TUE, '0.2')),
    () => ledger.freeze(CUSTOMER, { product_id: BOND, qty: '10', reason: 'pledge' }),
  ]) {
    const { plan } = await ledger.confirm({ date: TUE, dry_run: true });
    await change();
    await refusal(ledger.confirm({ date: TUE, plan }), 'STATE_CONFLICT');
  }
  assert.equal(await ledger.withdrawAction({ product_id: BOND, ex_date: TUE }), { withdrawn: true });
  assert.equal((await ledger.confirm({ date: TUE })).actions, []);
});

scenario(
  'an action waits for its NAV and for a holding’s earlier order, and later orders wait for it',
  async (ledger) => {
    for (const id of [CUSTOMER, 'B']) await seedCustomer(ledger, id, [[BOND, '1000', 400]]);
    await seedAction(ledger, BOND, dividendOf(TUE, '0.1'));
    await place(ledger, convert('400'));
    await evening(ledger, MON, { [BOND]: '1' });
    await evening(ledger, TUE, {});
    await place(ledger, redeem('1', { customer_id: 'B' }));
    await evening(ledger, WED, { [BOND]: '1' });
    const first = await confirmAsPlanned(ledger, { date: WED });
    assert.equal([first.confirmed, first.actions[0].status], [0, 'declared']);
    await evening(ledger, TUE, { [BOND]: '1' });
    ledger.clock.set(`${WED}T21:00:00`);
    const second = await confirmAsPlanned(ledger, { date: WED });
    assert.is(second.confirmed, 1);
    assertHas(second.actions[0], { status: 'recorded', cash_paid: '100.00', waiting_count: 1 });
    await evening(ledger, MON, { [STOCK]: '1' });
    ledger.clock.set(`${WED}T22:00:00`);
    assertHas((await confirmAsPlanned(ledger, { date: WED })).actions[0], {
      status: 'finished',
      cash_paid: '60.00',
    });
    await assertVerifies(ledger);
  },
);

scenario('an order that is stored only after the action was finished opens it again', async (ledger) => {
  await seedFund(ledger, BOND, { subscribe_fee_rate: '0.0000' });
  await seedCustomer(ledger, CUSTOMER);
  await seedAction(ledger, BOND, dividendOf(TUE, '0.1'));
  await evening(ledger, MON, { [BOND]: '1' });
  await evening(ledger, TUE, { [BOND]: '1' });
  const held = async (stream: string, send: () => any) => {
    if (stream !== 'catalog')
      assertHas((await ledger.confirm({ date: TUE })).actions[0], { status: 'finished' });
    return send();
  };
  await onNode(ledger, held, (node) => node.submitOrder(subscribe('1000', { applied_at: MON })));
  await evening(ledger, WED, { [BOND]: '1' });
  assertHas((await confirmAsPlanned(ledger, { date: WED })).actions[0], {
    status: 'finished',
    cash_paid: '100.00',
  });
  await assertVerifies(ledger);
});

scenario('a dividend that is forced onto a fixed day pays those who held then', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', 400]]);
  await evening(ledger, MON, { [BOND]: '1' });
  await place(ledger, redeem('1000'));
  await evening(ledger, TUE, { [BOND]: '1' });
  await ledger.confirm({ date: TUE });
  await evening(ledger, WED, { [BOND]: '1' });
  await seedAction(ledger, BOND, dividendOf(TUE, '0.1'), true);
  assertHas((await confirmAsPlanned(ledger, { date: WED })).actions[0], { cash_paid: '100.00' });
  await assertVerifies(ledger);
});

scenario('a past view has the freezes of its day, and a closure moves a reinvested lot', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', 400]]);
  await ledger.freeze(CUSTOMER, { product_id: BOND, qty: '100', reason: 'pledge' });
  await seedAction(ledger, BOND, dividendOf(TUE, '0.1'));
  await evening(ledger, TUE, { [BOND]: '1' });
  ledger.clock.set(`${WED}T08:00:00`);
  await ledger.freeze(CUSTOMER, { product_id: BOND, qty: '500', reason: 'pledge' });
  await ledger.confirm({ date: TUE });
  assertHas(await asOf(ledger, MON), { qty: '1000.00', frozen_qty: '100.00' });
  assertHas(await asOf(ledger, TUE), { qty: '1060.00', frozen_qty: '110.00' });
  await seedCalendar(ledger, ['2026-01-01', WED]);
  await evening(ledger, THU, { [BOND]: '1' });
  await ledger.confirm({ date: THU });
  assertHas(await ledger.group(groupOf('dividend', TUE)), { confirmed_at: THU });
  await sheetOf(ledger, groupOf('dividend', TUE));
  await assertVerifies(ledger);
});

scenario.run();
