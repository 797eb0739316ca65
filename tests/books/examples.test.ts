import * as assert from 'uvu/assert';
import { evening, place } from '../day-end/steps.js';
import { dividendOf, MONEY, MONEY_FUND, splitOf } from '../support/example.js';
import { refusal, resultOf, type TestLedger } from '../support/ledger.js';
import { assertHas, convert, redeem, scenarios, subscribe } from '../support/scenario.js';
import {
  BOND,
  CUSTOMER,
  seedAction,
  seedCalendar,
  seedCustomer,
  seedDistributors,
  seedFund,
  seedIncome,
  STOCK,
} from '../support/seed.js';
import { itemsOf, linesFrom, sendOnly } from './steps.js';

// The clock starts on Monday 2026-03-02. BOND is at 1.0300 with a fee of 0.3%, and STOCK at 0.9500 with 0.8%.
const scenario = scenarios('books: worked examples');

const MONDAY = '2026-03-02';
const STOCK_TERMS = {
  nav: null,
  product_type: 'stock',
  risk_level: 'R4',
  subscribe_fee_rate: '0.0080',
} as const;

const twoLots = (ledger: TestLedger) =>
  seedCustomer(ledger, CUSTOMER, [
    [BOND, '30000', 100],
    [BOND, '20000', 3],
  ]);

scenario(
  'a statement has one item for each movement, and only cash that reached the holder',
  async (ledger) => {
    await twoLots(ledger);
    const { group_id } = await resultOf(ledger.trade(convert('50000')));
    await ledger.trade(subscribe('10030'));
    ledger.clock.set('2026-03-04T10:00:00');
    await ledger.trade(redeem('1000'));

    // The lots pay 154.50 and 309.00. 10,000 buys 9,708.74 shares, and 1,030.00 pays 1.5%.
    assert.equal(await itemsOf(ledger, CUSTOMER), [
      `2026-03-02 convert_out ${BOND} -50000.00 0.00 463.50`,
      `2026-03-02 convert_in ${STOCK} 53456.95 0.00 252.40`,
      `2026-03-02 subscribe ${BOND} 9708.74 -10030.00 30.00`,
      `2026-03-04 redeem ${BOND} -1000.00 1014.55 15.45`,
    ]);
    const { opening, closing, items } = await ledger.statement(CUSTOMER, { from: MONDAY, to: '2026-03-03' });
    assert.equal(opening, [{ product_id: BOND, qty: '50000.00' }]);
    assert.equal(closing, [
      { product_id: STOCK, qty: '53456.95' },
      { product_id: BOND, qty: '9708.74' },
    ]);
    assertHas(items[0], {
      group_id,
      distributor_id: 'direct',
      nav: '1.0300',
      amount: '51500.00',
      balance_qty: '0.00',
    });
    assertHas(items[1], { group_id, nav: '0.9500', amount: '50784.10', balance_qty: '53456.95' });

    assert.equal(await linesFrom(ledger, MONDAY), [
      `2026-03-04 ${BOND} subscribe 10000.00 0.00`,
      `2026-03-05 ${STOCK} convert_in 50784.10 0.00`,
      `2026-03-05 ${BOND} convert_out 0.00 51036.50`,
      `2026-03-09 ${BOND} redeem 0.00 1014.55`,
    ]);
  },
);

scenario('a fund pays out the part of a fee that it does not keep, and nets each day', async (ledger) => {
  const fees = [{ min_hold_days: 0, max_hold_days: null, rate: '0.0100', to_fund_ratio: '0.2500' }];
  await seedFund(ledger, BOND, { nav: null, fees, settle_redeem_days: 2 });
  await seedDistributors(ledger, 'BANK');
  await twoLots(ledger);
  await ledger.trade(redeem('10000'));
  await ledger.trade(subscribe('1003', { distributor_id: 'BANK' }));
  // Of the fee of 103.00 on 10,300.00, the fund keeps 25.75.
  assert.equal((await ledger.settlement({ date: '2026-03-04' })).items, [
    {
      product_id: BOND,
      receivable: '1000.00',
      payable: '10274.25',
      net: '-9274.25',
      lines: [
        { distributor_id: 'BANK', kind: 'subscribe', receivable: '1000.00', payable: '0.00', net: '1000.00' },
        {
          distributor_id: 'direct',
          kind: 'redeem',
          receivable: '0.00',
          payable: '10274.25',
          net: '-10274.25',
        },
      ],
    },
  ]);
});

scenario("a conversion waits for the longer lag of its trade date, by today's calendar", async (ledger) => {
  await seedFund(ledger, BOND, {
    nav: null,
    min_hold_qty: '100',
    min_hold_action: 'force_redeem',
    settle_redeem_days: 1,
  });
  await seedFund(ledger, STOCK, { ...STOCK_TERMS, subscribe_fee_rate: '0.0030', settle_convert_days: 4 });
  await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', 400]]);
  await ledger.trade(convert('950'));
  ledger.clock.set('2026-03-03T10:00:00');
  await seedFund(ledger, STOCK, { ...STOCK_TERMS, settle_convert_days: 1 });
  await seedCalendar(ledger, ['2026-01-01', '2026-03-05']);

  assert.equal(await linesFrom(ledger, MONDAY), [
    `2026-03-03 ${BOND} forced_redeem 0.00 51.50`,
    `2026-03-09 ${STOCK} convert_in 978.50 0.00`,
    `2026-03-09 ${BOND} convert_out 0.00 978.50`,
  ]);
  assert.is((await itemsOf(ledger, CUSTOMER))[2], `2026-03-02 forced_redeem ${BOND} -50.00 51.50 0.00`);
});

scenario('a trade on a closed day settles on a trading day, even with no lag', async (ledger) => {
  await seedFund(ledger, BOND, { nav: null, settle_redeem_days: 0 });
  await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', 400]]);
  ledger.clock.set('2026-03-07T10:00:00');
  await ledger.trade(redeem('100'));
  await ledger.trade(subscribe('1003'));
  assert.equal(await linesFrom(ledger, '2026-03-07'), [
    `2026-03-09 ${BOND} redeem 0.00 103.00`,
    `2026-03-10 ${BOND} subscribe 1000.00 0.00`,
  ]);
});

scenario('a year that the calendar lacks refuses only the days that depend on it', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', 400]]);
  ledger.clock.set('2027-12-29T10:00:00');
  await ledger.trade(subscribe('1003'));
  await ledger.trade(redeem('100'));
  assert.equal(await linesFrom(ledger, '2027-12-29', 3), [`2027-12-31 ${BOND} subscribe 1000.00 0.00`]);
  assert.match(
    (await refusal(ledger.settlement({ date: '2028-01-03' }), 'CALENDAR_NOT_COVERED')).message,
    '2028',
  );

  ledger.clock.set('2028-12-28T10:00:00');
  await ledger.trade(redeem('200'));
  await seedCalendar(ledger, ['2029-01-01']);
  await refusal(ledger.settlement({ date: '2029-01-03' }), 'CALENDAR_NOT_COVERED');
  assert.equal(await linesFrom(ledger, '2029-06-01', 1), []);

  await seedCalendar(ledger, ['2028-01-03']);
  assert.equal(await linesFrom(ledger, '2028-01-01', 5), [`2028-01-04 ${BOND} redeem 0.00 103.00`]);
  assert.equal(await linesFrom(ledger, '2029-01-01', 5), [`2029-01-03 ${BOND} redeem 0.00 206.00`]);
});

scenario('a reversal settles on the next trading day, and no earlier than its original', async (ledger) => {
  await twoLots(ledger);
  const conversion = await resultOf(ledger.trade(convert('50000')));
  await ledger.reverse(conversion.group_id, { reason: 'Wrong account' });
  const purchase = await resultOf(ledger.trade(subscribe('10030')));
  ledger.clock.set('2026-03-06T10:00:00');
  await ledger.reverse(purchase.group_id, { reason: 'The money never came' });

  assert.equal(
    (await itemsOf(ledger, CUSTOMER)).filter((item) => item.includes('reversal')),
    [
      `2026-03-02 reversal ${BOND} 50000.00 0.00 -463.50`,
      `2026-03-02 reversal ${STOCK} -53456.95 0.00 -252.40`,
      `2026-03-06 reversal ${BOND} -9708.74 10030.00 -30.00`,
    ],
  );
  assert.equal(await linesFrom(ledger, MONDAY), [
    `2026-03-04 ${BOND} subscribe 10000.00 0.00`,
    `2026-03-05 ${STOCK} convert_in 50784.10 0.00`,
    `2026-03-05 ${STOCK} reversal 0.00 50784.10`,
    `2026-03-05 ${BOND} convert_out 0.00 51036.50`,
    `2026-03-05 ${BOND} reversal 51036.50 0.00`,
    `2026-03-09 ${BOND} reversal 0.00 10000.00`,
  ]);
});

scenario(
  'a dividend is paid on its pay date, and neither a reinvestment nor a split is paid',
  async (ledger) => {
    await seedCustomer(ledger, CUSTOMER, [
      [BOND, '600', 100],
      [BOND, '400', 50],
      [STOCK, '500', 100],
    ]);
    await seedCustomer(ledger, 'C2', [[BOND, '2000', 100]]);
    await ledger.setDividendMethod('C2', { product_id: BOND, method: 'reinvest' });
    await seedAction(ledger, BOND, dividendOf('2026-03-03', '0.05'));
    await seedAction(ledger, STOCK, dividendOf('2026-03-03', '0.10', '2026-03-10'));
    await seedAction(ledger, BOND, splitOf('2026-03-04', '2'));
    await evening(ledger, '2026-03-03', { [BOND]: '0.8', [STOCK]: '0.85' });
    await evening(ledger, '2026-03-04', { [BOND]: '0.4' });
    await ledger.confirm({ date: '2026-03-04' });
    await seedCalendar(ledger, ['2026-01-01', '2026-03-10']);

    assert.equal((await itemsOf(ledger, CUSTOMER)).sort(), [
      `2026-03-03 dividend ${STOCK} 0.00 50.00 0.00`,
      `2026-03-03 dividend ${BOND} 0.00 50.00 0.00`,
      `2026-03-04 split ${BOND} 1000.00 0.00 0.00`,
    ]);
    const { items } = await ledger.statement('C2', { from: MONDAY, to: '2026-03-03' });
    assertHas(items[0], { kind: 'dividend', qty: '125.00', cash: '0.00', amount: '100.00' });
    assert.equal(await linesFrom(ledger, MONDAY), [
      `2026-03-05 ${BOND} dividend 0.00 50.00`,
      `2026-03-11 ${STOCK} dividend 0.00 50.00`,
    ]);
  },
);

scenario(
  'income goes with the trade that settles it, and a carry in cash goes as a redemption',
  async (ledger) => {
    await seedFund(ledger, MONEY, { ...MONEY_FUND, income_compounds: false, settle_redeem_days: 1 });
    await seedFund(ledger, STOCK, { ...STOCK_TERMS, nav: '1.0000', subscribe_fee_rate: '0.0000' });
    for (const id of [CUSTOMER, 'C2', 'C3']) await seedCustomer(ledger, id, [[MONEY, '10000', 100]]);
    ledger.clock.set('2026-03-03T10:00:00');
    await seedIncome(ledger, MONEY, { [MONDAY]: '1.5' });
    await ledger.trade(convert('10000', { from_product_id: MONEY }));
    await ledger.trade(redeem('10000', { customer_id: 'C2', product_id: MONEY }));
    ledger.clock.set('2026-03-05T20:00:00');
    await seedIncome(ledger, MONEY, { '2026-03-03': '2', '2026-03-04': '0', '2026-03-05': '0' });
    await ledger.carry({ date: '2026-03-05' });

    // Each earns 1.50 on Monday. Tuesday's 2.00 is published after the first two have left.
    assert.equal(await itemsOf(ledger, CUSTOMER), [
      `2026-03-03 convert_out ${MONEY} -10000.00 0.00 0.00`,
      `2026-03-03 income ${MONEY} 0.00 0.00 0.00`,
      `2026-03-03 convert_in ${STOCK} 10001.50 0.00 0.00`,
      `2026-03-05 income ${MONEY} 0.00 2.00 0.00`,
    ]);
    assert.equal(await itemsOf(ledger, 'C2'), [
      `2026-03-03 redeem ${MONEY} -10000.00 10000.00 0.00`,
      `2026-03-03 income ${MONEY} 0.00 1.50 0.00`,
      `2026-03-05 income ${MONEY} 0.00 2.00 0.00`,
    ]);
    assert.equal(await itemsOf(ledger, 'C3'), [`2026-03-05 income ${MONEY} 3.50 0.00 0.00`]);
    assert.equal(await linesFrom(ledger, MONDAY), [
      `2026-03-04 ${MONEY} redeem 0.00 10000.00`,
      `2026-03-04 ${MONEY} income 0.00 1.50`,
      `2026-03-06 ${MONEY} convert_out 0.00 10000.00`,
      `2026-03-06 ${MONEY} income 0.00 5.50`,
      `2026-03-06 ${STOCK} convert_in 10001.50 0.00`,
    ]);
  },
);

scenario('orders are in no figure until they are confirmed, and are counted meanwhile', async (ledger) => {
  await twoLots(ledger);
  await place(ledger, subscribe('1003'));
  await ledger.cancel(await place(ledger, redeem('5')));
  const pendingIn = async (from: string, to: string) => (await ledger.report({ from, to })).pending_orders;
  assert.equal([await pendingIn(MONDAY, MONDAY), await pendingIn('2026-03-03', '2026-03-31')], [1, 0]);
  assert.equal(await ledger.settlement({ date: '2026-03-04' }), {
    date: '2026-03-04',
    pending_orders: 1,
    items: [],
  });
  await evening(ledger, MONDAY, { [BOND]: '1' });
  await ledger.confirm({ date: MONDAY });
  assert.is(await pendingIn(MONDAY, MONDAY), 0);
  assert.equal(await linesFrom(ledger, MONDAY), [`2026-03-04 ${BOND} subscribe 1000.00 0.00`]);
});

scenario(
  'the register counts a holder once, ranks the ten largest, and shows shares in transit',
  async (ledger) => {
    await seedDistributors(ledger, 'BANK');
    const atTwo = [
      [BOND, '700', 100],
      [BOND, '700', 100, '700', 'BANK'],
      [STOCK, '9', 100],
    ] as const;
    await seedCustomer(ledger, 'A', [...atTwo] as never, { holder_type: 'institution' });
    for (let n = 1; n <= 11; n++) await seedCustomer(ledger, `A-${n}`, [[BOND, `${n}00`, 100]]);
    const gift = {
      product_id: BOND,
      reason: 'gift',
      from_customer_id: 'A-1',
      to_customer_id: 'A-2',
      qty: '100',
      client_request_id: 'gift',
    } as const;
    await sendOnly(ledger, gift);

    // 1,400 and 6,600 make 8,000, of which the institution has 17.5%.
    const register = await ledger.register(BOND);
    assertHas(register, {
      total_qty: '8000.00',
      in_transit_qty: '100.00',
      holder_count: 11,
      holding_count: 12,
      institution_qty: '1400.00',
      institution_ratio: '0.1750',
    });
    assert.equal(
      register.largest_holders.map((it) => it.customer_id),
      ['A', 'A-11', 'A-10', 'A-9', 'A-8', 'A-7', 'A-6', 'A-5', 'A-4', 'A-3'],
    );
    assert.equal(register.largest_holders[1], {
      customer_id: 'A-11',
      holder_type: 'individual',
      qty: '1100.00',
      ratio: '0.1375',
    });
    assert.equal(
      register.items.slice(0, 3).map((it) => `${it.customer_id} ${it.distributor_id} ${it.qty}`),
      ['A BANK 700.00', 'A direct 700.00', 'A-10 direct 1000.00'],
    );
    assertHas(await ledger.register(BOND, { as_of: '2026-03-01' }), {
      in_transit_qty: '0.00',
      holder_count: 12,
    });
    assertHas(await ledger.register(BOND, { as_of: '2020-01-01' }), {
      total_qty: '0.00',
      institution_ratio: '0.0000',
    });

    await ledger.transfer(gift);
    assertHas(await ledger.register(BOND), {
      total_qty: '8000.00',
      in_transit_qty: '0.00',
      holder_count: 11,
    });
    assert.equal(await itemsOf(ledger, 'A-2'), [`2026-03-02 transfer_in ${BOND} 100.00 0.00 0.00`]);
  },
);

scenario.run();
