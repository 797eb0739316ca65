import { randomUUID } from 'node:crypto';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { verifyExport } from '../../src/features/audit/audit.js';
import { workedSheet } from '../../src/features/audit/replay/worked-sheet.js';
import { openTestLedger } from '../support/ledger.js';
import { MONDAY, MONEY, seedMovements, TUESDAY } from '../support/movements.js';
import { BOND, seedNav, STOCK } from '../support/seed.js';
import { eventsOf, exportOf, rehashed, withText, type Event } from './forgery.js';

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
  const sheet = workedSheet(await ledger.replay(groups.emptied)).join('\n');
  assert.match(sheet, '20000.00 × 0.5000 / 10000 = 1.00');
  assert.match(sheet, '(20000.00 + 1.00) × 0.6123 / 10000 = 1.22');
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

test.run();
