import * as assert from 'uvu/assert';
import type { TradeInput } from '../../src/domain/kinds/trade/requests.js';
import { evening, place } from '../day-end/steps.js';
import { followSheet } from '../support/calculator.js';
import { dividendOf, MONEY, MONEY_FUND, splitOf, type FundSeed } from '../support/example.js';
import { CALLER, resultOf, type TestLedger } from '../support/ledger.js';
import { MONDAY, TUESDAY, WEDNESDAY } from '../support/movements.js';
import { convert, redeem, scenarios, subscribe } from '../support/scenario.js';
import {
  BOND,
  CUSTOMER,
  seedAction,
  seedCustomer,
  seedFund,
  seedIncome,
  STOCK,
  type LotSeed,
} from '../support/seed.js';
import { printed } from '../support/sheet.js';

const scenario = scenarios('worked sheets');

/** The figures of a result that its sheet must arrive at. */
const FIGURES =
  /^(.+_(qty|amount|fee|nav|diff|paid|discount)|qty|amount|ratio|per_share|income|unpaid_income)$/;

/** Follows a group's sheet in both languages. Gives the English text. */
async function follow(ledger: TestLedger, groupId: string) {
  const replay = await ledger.replay(groupId);
  assert.equal(replay.differences, []);
  const [english, chinese] = [printed(replay), printed(replay, 'zh')];
  const values = english.figures.map(([, value]) => value);
  assert.equal(
    chinese.figures.map(([, value]) => value),
    values,
  );
  for (const [label] of chinese.figures) assert.match(label, /\p{Script=Han}/u);
  for (const [name, value] of Object.entries({ ...replay.recorded, ...replay.recorded?.forced_redeem }))
    if (FIGURES.test(name) && typeof value === 'string' && value !== '0.00')
      assert.ok(values.includes(value), `${name} ${value} is not in\n${english.text}`);
  const served = (await ledger.sheet(groupId, { limit: 1000 })).items.flatMap(({ lines }) => lines);
  assert.equal(
    served.flatMap(({ label, value }) => (value === undefined ? [] : [[label, value]])),
    english.figures,
  );
  return english.text;
}

const trade = async (ledger: TestLedger, request: TradeInput) =>
  (await resultOf(ledger.trade(request, CALLER))).group_id;

async function movementOf(ledger: TestLedger, kind: 'dividend' | 'split' | 'income', customer_id = CUSTOMER) {
  return follow(ledger, (await ledger.movements({ customer_id, kind })).items[0]!.group_id);
}

scenario('the calculator refuses a wrong cent, a wrong rounding and a figure from nowhere', async () => {
  const terms = 'Shares: 100.55\nNAV: 1.0100\n';
  assert.is(followSheet(`${terms}Amount: 100.55 × 1.0100 = 101.56, rounded half up to 2 places`).length, 3);
  for (const line of [
    'Amount: 100.55 × 1.0100 = 101.57, rounded half up to 2 places',
    'Amount: 100.55 × 1.0100 = 101.56, cut to 2 places',
    'Amount: 100.55 × 1.0100 = 101.56',
    'Amount: 100.55 × 2.0000 = 201.10',
  ])
    assert.throws(() => followSheet(terms + line), /does not work out|is not above/, line);
});

scenario('varied trades, orders and reversals can be followed line by line', async (ledger) => {
  const funds: Record<string, FundSeed> = {
    CUT: { nav: '1.2345', share_rounding: 'down', subscribe_fee_rate: '0.0150', diff_fee_mode: 'rate_diff' },
    FEE: { nav: '0.8761', subscribe_fee_rate: '0.0120', diff_fee_mode: 'fee_diff', lock_days: 1 },
    FLAT: { nav: '2.0007' },
    REST: { nav: '1.1111', min_hold_qty: '5000.00', min_hold_action: 'force_redeem' },
    ALL: { nav: '3.0003', min_hold_qty: '5000.00', subscribe_fee_rate: '0.0060' },
  };
  for (const [id, seed] of Object.entries(funds)) await seedFund(ledger, id, seed);
  const content = [{ product_id: 'FLAT', min_amount: '0', flat_fee: '15' }];
  await ledger.importFile({ kind: 'subscription-fees', content }, CALLER);
  const ids = [BOND, STOCK, ...Object.keys(funds)];

  let state = 19;
  const below = (limit: number) => (state = (state * 48_271) % 2_147_483_647) % limit;
  const pick = <Item>(items: Item[]) => items[below(items.length)]!;
  const figure = (cents: number) => (cents / 100).toFixed(2);
  const groups: string[] = [];
  for (let index = 0; index < 70; index++) {
    const [customer_id, from, isOrder] = [`C${index}`, pick(ids), index % 3 === 0];
    const cents = Array.from({ length: pick([1, 2, 3, 23]) }, () => 100_000 + below(900_000));
    const lots = cents.map((each): LotSeed => [from, figure(each), pick([2, 6, 29, 100, 364, 400])]);
    await seedCustomer(ledger, customer_id, lots);
    const held = cents.reduce((a, b) => a + b);
    const qty = figure(pick([held, held - 1 - below(50_000), 10_000 + below(held - 10_000)]));
    const fee_discount = pick([undefined, '0.1', '0.333333', '0']);
    const to_product_id = pick(ids.filter((id) => id !== from));
    const request = pick([
      convert(qty, { customer_id, from_product_id: from, to_product_id, fee_discount }),
      convert(qty, { customer_id, from_product_id: from, to_product_id, fee_discount }),
      subscribe(qty, { customer_id, product_id: from, fee_discount }),
      redeem(qty, { customer_id, product_id: from }),
      redeem(isOrder ? qty : undefined, {
        customer_id,
        product_id: from,
        amount: isOrder ? undefined : '500',
      }),
    ]);
    groups.push(await (isOrder ? place : trade)(ledger, request));
  }
  await evening(ledger, MONDAY, Object.fromEntries(ids.map((id) => [id, `1.${1000 + below(900)}`])));
  await ledger.confirm({ date: MONDAY, ratios: { [BOND]: '0.654321' }, force: true });
  let all = '';
  for (const [index, groupId] of groups.entries()) {
    if (index % 4 === 1 && !(await ledger.group(groupId)).deferred_to)
      await ledger.reverse(groupId, { reason: 'A slip' });
    all += await follow(ledger, groupId);
  }
  for (const text of [
    'Subscription rate of the fund:',
    'Flat subscription fee of the fund entered',
    'After the discount',
    'after the discount: 0.0000',
    'by amount_diff',
    'by rate_diff',
    'by fee_diff',
    'cut to 2 places, as this fund does',
    'Paid out in all',
    'All the shares, since',
    'Amount asked for',
    'large redemptions',
    'held until the trade date: 2026-03-02',
    'held until the confirmation day: 2026-03-03',
    'part 3 of 3',
    'Cash that the holder gets back',
    'Cash that the holder gives back',
  ])
    assert.ok(all.includes(text), `No trade has "${text}".`);
});

scenario('a forced redemption shows its own lots, and all that was paid', async (ledger) => {
  await seedFund(ledger, 'REST', { nav: '1.2', min_hold_qty: '1000.00', min_hold_action: 'force_redeem' });
  await seedCustomer(ledger, CUSTOMER, [
    ['REST', '4600', 100],
    ['REST', '400', 3],
  ]);
  const request = redeem('4500', { product_id: 'REST' });
  const { sheet } = await ledger.quote(request, 'immediate', { sheet: true });
  const groupId = await trade(ledger, request);
  assert.equal(sheet, (await ledger.sheet(groupId)).items);
  // 5,400.00 less 0.5%, then 120.00 less 0.5% and 480.00 less 1.5%.
  assert.match(
    await follow(ledger, groupId),
    /Forced redemption[^]*L1, held since 2025-11-22: 100\.00[^]*L2, held since 2026-02-27: 400\.00[^]*Paid out in all: 5373\.00 \+ 592\.20 = 5965\.20/,
  );
});

scenario('dividends, splits and transfers can be followed, with their freezes and orders', async (ledger) => {
  await seedFund(ledger, STOCK, { nav: '0.95', share_rounding: 'down' });
  for (const customer of [CUSTOMER, 'cash']) {
    const lots = [BOND, STOCK].flatMap((id) =>
      Array.from({ length: 12 }, (_, index): LotSeed => [id, `${301 + index * 7}.37`, 50 + index, '333.33']),
    );
    await seedCustomer(ledger, customer, lots);
    for (const product_id of [BOND, STOCK])
      for (const qty of ['333.33', '777.77', '100.01'])
        await ledger.freeze(customer, { product_id, qty, reason: 'A court order' });
  }
  await ledger.setDividendMethod(CUSTOMER, { product_id: BOND, method: 'reinvest' });
  await seedAction(ledger, BOND, dividendOf(TUESDAY, '0.04567'));
  await seedAction(ledger, STOCK, splitOf(TUESDAY, '1.123456789'));
  await evening(ledger, TUESDAY, {});
  await place(ledger, redeem('123.45', { product_id: STOCK }));
  await evening(ledger, TUESDAY, { [BOND]: '0.9871', [STOCK]: '0.8456' });
  await ledger.confirm({ date: TUESDAY });

  assert.match(await movementOf(ledger, 'dividend'), 'shares that join freeze 3');
  assert.match(await movementOf(ledger, 'dividend', 'cash'), /since the holding takes cash: .+ \+ .+ \+ /);
  assert.match(
    await movementOf(ledger, 'split'),
    /part 2 of 2[^]*is left with: .+ \+ [^]*order RED-.+: 123\.45/,
  );
  const { result } = await ledger.transfer({
    from_customer_id: CUSTOMER,
    to_customer_id: 'cash',
    product_id: BOND,
    qty: '1234.56',
    reason: 'gift',
    client_request_id: 'g-1',
  });
  assert.match(await follow(ledger, result.transfer_id), /Cost after: .+ × .+ ÷ /);
  await follow(ledger, result.receipt_id);
  // The receiver may read the sheet, and so it names neither the sender nor the key.
  assert.not.match(JSON.stringify(await ledger.sheet(result.receipt_id)), /CUST-1001|g-1|TRF-/);
});

scenario('income can be followed day by day, through a loss and an earlier payment', async (ledger) => {
  await seedFund(ledger, MONEY, { ...MONEY_FUND, nav: '1' });
  for (const customer of [CUSTOMER, 'out', 'back'])
    await seedCustomer(ledger, customer, [[MONEY, '98765.43', 400]]);
  await evening(ledger, TUESDAY, {});
  await seedIncome(ledger, MONEY, { [MONDAY]: '0.5123', [TUESDAY]: '-1.9876' });
  const emptied = await trade(ledger, redeem('98765.43', { customer_id: 'back', product_id: MONEY }));
  const converted = await trade(ledger, convert('98765.43', { customer_id: 'out', from_product_id: MONEY }));
  await trade(ledger, subscribe('55555.55', { customer_id: 'back', product_id: MONEY }));
  await evening(ledger, '2026-03-16', {});
  const days = Array.from({ length: 13 }, (_, index) => `2026-03-${String(index + 4).padStart(2, '0')}`);
  await seedIncome(ledger, MONEY, Object.fromEntries(days.map((day, index) => [day, `0.4${index}7`])));
  await ledger.carry({ date: '2026-03-16' });

  assert.match(await follow(ledger, emptied), 'Paid out: 98765.43 + (-14.58) = 98750.85');
  await follow(ledger, converted);
  assert.match(await movementOf(ledger, 'income'), 'Income, day by day, part 2 of 2');
  const afterPayment = await movementOf(ledger, 'income', 'back');
  assert.match(afterPayment, 'Paid by an earlier trade: -14.58');
  assert.match(afterPayment, `Shares that earn from ${WEDNESDAY}: 55555.55`);
  const [, unpaid, carried] = /[^]*Unpaid so far: .+ = (.+)\n[^]*Unpaid income through .+: (.+)/.exec(
    afterPayment,
  )!;
  assert.is(unpaid, carried);
});

scenario.run();
