import { randomUUID } from 'node:crypto';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { verifyExport } from '../../src/features/audit/audit.js';
import { dividendOf, MONEY, MONEY_FUND, splitOf } from '../support/example.js';
import { CALLER, openTestLedger, resultOf } from '../support/ledger.js';
import { MONDAY, seedMovements, TUESDAY, WEDNESDAY } from '../support/movements.js';
import { convert, redeem } from '../support/scenario.js';
import {
  BOND,
  seedAction,
  seedCustomer,
  seedDistributors,
  seedFund,
  seedFunds,
  seedIncome,
  seedNav,
  STOCK,
} from '../support/seed.js';
import { eventsOf, exportOf, rehashed, withText, type Event } from './forgery.js';
import { printed } from '../support/sheet.js';

const ledger = await openTestLedger();
const groups = await seedMovements(ledger);
const events = await eventsOf(ledger);
test.after(() => ledger.close());

const groupOf = async (customer_id: string, kind: 'income' | 'dividend') =>
  (await ledger.movements({ customer_id, kind })).items[0].group_id;

/** What one check says of an export whose hashes are all true. */
async function found(check: string, forged: readonly Event[]) {
  const { discrepancies } = await verifyExport(exportOf(rehashed(forged)));
  return discrepancies
    .filter((each) => each.check === check)
    .map(({ message }) => message)
    .join('\n');
}

const without = (type: string) => events.filter((event) => event.type !== type);

/** The log with the first event of a type stored once more at its end, as a decision of its own. */
function withRepeated(type: string, from = '', to = '') {
  const event = events.find((each) => each.type === type && each.data.includes(from))!;
  return [...events, { ...event, id: randomUUID(), data: event.data.replace(from, to) }];
}

test('a true export verifies, and a transfer in transit is a note', async () => {
  const { discrepancies, notes } = await verifyExport(exportOf(events));
  assert.equal(discrepancies, []);
  assert.equal(
    notes.map((note) => note.split('.')[0]),
    [`${groups.stuck} is in transit, and its receiver has not been credited`],
  );
});

const FORGED_FIGURES = [
  ['DividendPaid', '"cash_paid":"1200.00"', '"cash_paid":"1200.01"', 'DividendPaid.cash_paid is 1200.01'],
  ['DividendPaid', '"1200.00"', '"1200.01"', 'DividendPaid.amount is 1200.01'],
  ['DividendPaid', 'qty":"50.00"', 'qty":"50.02"', '50.00 does not buy 50.02 shares'],
  ['DividendPaid', '"cost_amount":"1050.00"', '"cost_amount":"1000.00"', 'DividendPaid.holding.cost_amount'],
  ['SharesSplit', '"ratio":"2.0000"', '"ratio":"2.0001"', 'SharesSplit.new_qty is 2000.02'],
  ['SharesSplit', '"cost_amount":"1000.01"', '"cost_amount":"2000.02"', 'SharesSplit.holding.cost_amount'],
  ['IncomeCarried', '"income":"1.11"', '"income":"1.12"', 'IncomeCarried.income is 1.12'],
  [
    'IncomeCarried',
    '"cost_amount":"10001.11"',
    '"cost_amount":"10000.00"',
    'IncomeCarried.holding.cost_amount',
  ],
  ['LotsDebited', '"paid":"0.11"', '"paid":"0.12"', 'LotCredited.net_amount is 1000.11'],
  ['LotsDebited', '"paid":"2.22"', '"paid":"-20000.01"', 'takes more than the 20000.00'],
  [
    'SharesTransferredOut',
    '"cost_amount":"6000.00"',
    '"cost_amount":"6001.00"',
    'SharesTransferredOut.cost_amount',
  ],
  [
    'SharesTransferredIn',
    '"cost_amount":"6000.00","lots"',
    '"cost_amount":"6001.00","lots"',
    'SharesTransferredIn.holding.cost_amount',
  ],
  ['TradeReversed', '"fee":"51.50"', '"fee":"51.49"', 'leave 0.01 of convert_out.lot(L1).fee'],
  ['TradeReversed', '"net_amount":"10197.82"', '"net_amount":"10197.83"', 'leave 0.01 of convert_in'],
  [
    'TradeReversed',
    '"cost_amount":"29900.00"',
    '"cost_amount":"29900.01"',
    `TradeReversed.holding(${BOND}).cost_amount`,
  ],
];

test('the conservation check finds a forged figure in each kind of movement', async () => {
  for (const [type, from, to, message] of FORGED_FIGURES)
    assert.match(await found('conservation', withText(events, type, from, to)), message, `${type} ${to}`);
  assert.match(
    await found('conservation', withRepeated('TradeReversed')),
    'The trade and its reversal leave',
  );
});

test("a transfer's credit must be its debit's, though each account adds up by itself", async () => {
  const credit = (from: string, to: string) => withText(events, 'SharesTransferredIn', from, to);
  const forgeries = [
    [
      credit('"cost_amount":"6000.00"', '"cost_amount":"7000.00"'),
      'SharesTransferredIn.cost_amount is 7000.00, and should be 6000.00',
    ],
    [credit('6000.00', '7000.00'), 'SharesTransferredIn.request.qty is 7000.00'],
    [credit(`"date":"${MONDAY}"`, '"date":"2026-03-01"'), 'SharesTransferredIn.date'],
    [credit('2025-11-22', '2020-11-22'), 'SharesTransferredIn.lots differ'],
    [withText(events, 'TransferArrived', '"gift"', '"court"'), 'TransferArrived.request.reason'],
    [without('SharesTransferredOut'), 'SharesTransferredIn has no debit'],
    [without('SharesTransferredIn'), 'TransferArrived has no credit'],
    [withRepeated('SharesTransferredIn'), 'SharesTransferredIn '],
  ] as const;
  for (const [forged, message] of forgeries) assert.match(await found('transfer', forged), message, message);
});

test('an action is run as declared, on a NAV of its fund, and nothing changes afterwards', async () => {
  const forgeries = [
    [
      withText(events, 'ActionRecorded', '0.4800', '0.4900'),
      "is 0.4900 for 2026-03-03, and the fund's NAV history has 0.4800",
    ],
    [withText(events, 'ActionRecorded', '0.0500', '0.0600'), 'is not the dividend that'],
    [withRepeated('ActionDeclared', '0.0500', '0.0600'), 'whose dividend has been run'],
    [withRepeated('ActionWithdrawn', '2026-03-04', TUESDAY), 'withdraws the split'],
    [withRepeated('ActionRecorded', '"cash"', '"reinvest"'), 'changes the terms'],
    [withRepeated('ActionFinished', TUESDAY, MONDAY), 'finishes what no run has recorded'],
    [withRepeated('IncomePublished', '0.5000', '0.9000'), `changes the income of ${MONEY} for ${MONDAY}`],
    [withRepeated('CarryRecorded', TUESDAY, MONDAY), 'back from its carry'],
    [withRepeated('CarryRecorded', TUESDAY, '2026-03-09'), 'whose income is not published'],
  ] as const;
  for (const [forged, message] of forgeries) assert.match(await found('catalog', forged), message, message);
});

test('a replay shows the days behind a carry, and behind the income that a trade settled', async () => {
  const carry = await ledger.replay(await groupOf('ann', 'income'));
  assert.equal(carry.income, {
    product_id: MONEY,
    unpaid_before: '0.00',
    days: [
      {
        from: MONDAY,
        date: MONDAY,
        income_per_10000: '0.5000',
        earning_qty: '10000.00',
        base: '10000.00',
        income: '0.50',
      },
      {
        from: TUESDAY,
        date: TUESDAY,
        income_per_10000: '0.6123',
        earning_qty: '10000.00',
        base: '10000.50',
        income: '0.61',
      },
    ],
    paid_by_trades: '0.00',
    unpaid_income: '1.11',
  });
  const sheet = printed(await ledger.replay(groups.emptied)).text;
  assert.match(sheet, '20000.00 × 0.5000 ÷ 10000 = 1.00');
  assert.match(sheet, '(20000.00 + 1.00) × 0.6123 ÷ 10000 = 1.22');
  assert.match(sheet, '20000.00 + 2.22 = 20002.22');
  assert.is((await ledger.replay(groups.converted)).income, null);
});

test('the report counts each movement, and a transfer leaves the total alone', async () => {
  const figures = async (date: string, productId: string) => {
    const { funds } = await ledger.report({ from: date, to: date });
    const { product_id, ...all } = funds.find((fund) => fund.product_id === productId)!;
    return Object.fromEntries(Object.entries(all).filter(([, value]) => !/^0\.0+$/.test(value)));
  };
  // Both of Monday's trades were reversed, so no cash or fee is left.
  assert.equal(await figures(MONDAY, BOND), {
    ...{ opening_qty: '31000.00', in_qty: '10100.00', out_qty: '10100.00', closing_qty: '31000.00' },
    ...{ redeemed_qty: '100.00', converted_out_qty: '10000.00', reversed_in_qty: '10100.00' },
    ...{ transferred_in_qty: '6000.00', transferred_out_qty: '6000.00' },
  });
  assert.equal(await figures(MONDAY, STOCK), {
    ...{ opening_qty: '1000.01', in_qty: '10734.55', out_qty: '10734.55', closing_qty: '1000.01' },
    ...{ converted_in_qty: '10734.55', reversed_out_qty: '10734.55' },
  });
  assert.equal(await figures(TUESDAY, BOND), {
    ...{ opening_qty: '31000.00', in_qty: '1050.11', closing_qty: '32050.11' },
    ...{
      converted_in_qty: '1000.11',
      reinvested_qty: '50.00',
      transferred_out_qty: '1000.00',
      in_transit_qty: '1000.00',
    },
    ...{
      convert_in_amount: '1000.11',
      dividend_cash: '1500.00',
      dividend_reinvested: '50.00',
      net_cash: '-499.89',
    },
  });
  assert.equal(await figures(TUESDAY, STOCK), {
    opening_qty: '1000.01',
    in_qty: '1000.01',
    closing_qty: '2000.02',
    split_in_qty: '1000.01',
  });
  assert.equal(await figures(TUESDAY, MONEY), {
    ...{ opening_qty: '31000.00', in_qty: '1.11', out_qty: '21000.00', closing_qty: '10001.11' },
    ...{ carried_in_qty: '1.11', redeemed_qty: '20000.00', converted_out_qty: '1000.00' },
    ...{
      redeem_amount: '20000.00',
      convert_out_amount: '1000.00',
      income_paid: '2.33',
      net_cash: '-21002.33',
    },
  });
  assert.equal(await figures('2026-03-04', BOND), {
    opening_qty: '32050.11',
    closing_qty: '32050.11',
    in_transit_qty: '1000.00',
  });
});

test('reconcile finds shares in transit in no holding, and says so', async () => {
  const rows = [
    `ann,${BOND},23000`,
    `ann,${MONEY},10001.11`,
    `bob,${BOND},1050`,
    `bob,${STOCK},2000.02`,
    `cy,${BOND},7000.11`,
  ];
  const { differences, warnings } = await ledger.reconcile(
    Buffer.from(['customer_id,product_id,qty', ...rows].join('\n')),
  );
  assert.equal(differences, []);
  assert.match(warnings.join(), `1000.00 shares of ${BOND} are in transit`);
});

test('a replay of a reinvested dividend tells of a later correction of its NAV', async () => {
  await seedNav(ledger, BOND, TUESDAY, '1.01');
  const corrected = async (customerId: string) =>
    (await ledger.replay(await groupOf(customerId, 'dividend'))).later_corrections.map(
      (it) => it.corrected_nav,
    );
  assert.equal([await corrected('bob'), await corrected('ann')], [['1.0100'], []]);
});

test('losses, a reverse split, frozen shares, a forced redemption and a transfer of many lots all add up', async () => {
  const other = await openTestLedger();
  try {
    await seedFunds(other);
    await seedDistributors(other, 'BANK');
    await seedFund(other, MONEY, { ...MONEY_FUND, nav: '1' });
    await seedFund(other, BOND, { min_hold_qty: '10.00', min_hold_action: 'force_redeem' });
    await seedCustomer(other, 'ann', [
      [BOND, '100', 50, '77.77'],
      [BOND, '105', 10],
      [MONEY, '3000', 9, '2000'],
    ]);
    await seedCustomer(other, 'bob', [[MONEY, '10000', 9]]);
    const lots = Array.from({ length: 1200 }, (_, index) => ({
      lot_id: `S${index}`,
      confirmed_at: '2026-01-05',
      qty: '1.01',
      cost_amount: '0.99',
    }));
    await other.parts.core.execute(
      'bob',
      { type: 'LoadOpeningLots', opening: { product_id: STOCK, source: 'lots', lots } },
      CALLER,
    );
    const { group_id } = await resultOf(other.trade(convert('200', { customer_id: 'ann' })));
    await other.reverse(group_id, { reason: 'Wrong fund' });
    await other.freeze('ann', { product_id: BOND, qty: '50', reason: 'Pledged' });
    const custody = { reason: 'custody', to_distributor_id: 'BANK', client_request_id: 'c-1' } as const;
    await other.transfer({ ...custody, from_customer_id: 'bob', product_id: STOCK, qty: '1111.11' });
    await seedAction(other, BOND, dividendOf(TUESDAY, '0.033333'));
    await seedAction(other, STOCK, splitOf(TUESDAY, '0.333333333'));
    other.clock.set(`${TUESDAY}T20:00:00`);
    await seedNav(other, BOND, TUESDAY, '0.9967');
    await seedNav(other, STOCK, TUESDAY, '2.85');
    await other.confirm({ date: TUESDAY });
    await seedIncome(other, MONEY, { [MONDAY]: '0.5', [TUESDAY]: '-3' });
    const sold = await resultOf(other.trade(redeem('10000', { customer_id: 'bob', product_id: MONEY })));
    await other.carry({ date: TUESDAY });
    assert.equal((await other.verify()).discrepancies, []);

    const { items } = await other.movements({ kind: 'reversal' });
    assert.equal(items.map(({ reverses }) => reverses).sort(), [
      'convert_in',
      'convert_out',
      'forced_redeem',
    ]);
    // ann: 0.15, and 3,000.15 × -3 / 10,000 = -0.90. bob: 0.50, and -3.00.
    assert.match(
      printed(await other.replay(sold.group_id)).text,
      '(10000.00 + 0.50) × (-3.0000) ÷ 10000 = -3.00',
    );
    const { funds } = await other.report({ from: MONDAY, to: WEDNESDAY });
    const of = (productId: string) => funds.find(({ product_id }) => product_id === productId)!;
    assert.equal(
      [of(MONEY).carried_out_qty, of(MONEY).income_paid, of(MONEY).net_cash],
      ['0.75', '-2.50', '-9997.50'],
    );
    // 205 × 0.033333 = 6.83, of which the freeze takes 50 / 205.
    assert.equal(
      [of(BOND).dividend_reinvested, of(BOND).dividend_cash, of(BOND).redeem_amount],
      ['1.66', '5.17', '0.00'],
    );
    // 1,111.11 become 370.37, and 100.89 become 33.63.
    assert.equal(
      [of(STOCK).split_in_qty, of(STOCK).split_out_qty, of(STOCK).closing_qty],
      ['0.00', '808.00', '404.00'],
    );
  } finally {
    await other.close();
  }
});

test.run();
