import fc from 'fast-check';
import { isWeekend } from '../../src/domain/dates.js';
import { LedgerError } from '../../src/domain/errors.js';
import { evening } from '../day-end/steps.js';
import { dividendOf, MONEY, MONEY_FUND, splitOf } from '../support/example.js';
import { resultOf, type TestLedger } from '../support/ledger.js';
import {
  BOND,
  seedAction,
  seedCalendar,
  seedCustomer,
  seedDistributors,
  seedFund,
  seedIncome,
  STOCK,
  type LotSeed,
} from '../support/seed.js';
import { daysFrom, sendOnly } from './steps.js';

export const FUNDS = [BOND, STOCK, MONEY];
export const CUSTOMERS = ['C1', 'C2', 'C3', 'C4'];
export const DAYS = daysFrom('2026-03-02', 11);

const DISTRIBUTORS = ['direct', 'BANK'];
const HOLIDAY = '2026-03-10';

const step = fc.record({
  does: fc.constantFrom(
    'subscribe',
    'redeem',
    'redeem',
    'convert',
    'convert',
    'transfer',
    'reverse',
    'adjust',
  ),
  isOrder: fc.boolean(),
  customer: fc.nat(CUSTOMERS.length - 1),
  fund: fc.nat(FUNDS.length - 1),
  other: fc.integer({ min: 1, max: 2 }),
  distributor_id: fc.constantFrom(...DISTRIBUTORS),
  /** Of the holding. 0.99 leaves less than the minimum. */
  part: fc.constantFrom(0.07, 0.31, 0.6, 0.99, 1),
});

const day = fc.record({
  steps: fc.array(step, { minLength: 5, maxLength: 8 }),
  nav: fc.integer({ min: 9700, max: 10300 }),
  income: fc.integer({ min: -9000, max: 25000 }),
  isRationed: fc.boolean(),
});

export const books = fc.noBias(
  fc.record({
    lags: fc.array(fc.nat(4), { minLength: 9, maxLength: 9 }),
    days: fc.array(day, { minLength: DAYS.length, maxLength: DAYS.length }),
  }),
);

type ValueOf<Each> = Each extends fc.Arbitrary<infer Value> ? Value : never;

/** Eleven days of dealing, which end with orders pending and a transfer in transit. */
export async function keepBook(ledger: TestLedger, { lags, days }: ValueOf<typeof books>) {
  await open(ledger, lags);
  const trades: string[] = [];
  for (const [index, { steps, nav, income, isRationed }] of days.entries()) {
    const date = DAYS[index];
    ledger.clock.set(`${date}T10:00:00`);
    // The holiday is announced while orders for it are pending, and lots are dated on it.
    if (date === HOLIDAY) await seedCalendar(ledger, ['2026-01-01', '2026-03-11']);
    for (const [turn, each] of steps.entries())
      await take(ledger, each, date, `K${index}-${turn}`, trades).catch(unlessRefused);
    if (date === DAYS.at(-1)) break;

    const isOpen = !isWeekend(date) && date !== '2026-03-11';
    const price = (nav / 10_000).toFixed(4);
    await evening(ledger, date, isOpen ? { [BOND]: price, [STOCK]: price, [MONEY]: '1' } : {});
    await seedIncome(ledger, MONEY, { [date]: (income / 10_000).toFixed(4) });
    if (isOpen) await ledger.confirm({ date, ratios: isRationed ? { [BOND]: '0.5' } : {}, force: true });
    if (index % 3 === 2) await ledger.carry({ date });
  }
  const gift = {
    from_customer_id: 'GIVER',
    to_customer_id: 'C1',
    product_id: STOCK,
    qty: '12.34',
    reason: 'gift',
  } as const;
  await sendOnly(ledger, { ...gift, client_request_id: 'stuck' });
}

async function open(ledger: TestLedger, lags: number[]) {
  await seedCalendar(ledger);
  await seedDistributors(ledger, 'BANK');
  const fees = [{ min_hold_days: 0, max_hold_days: null, rate: '0.0075', to_fund_ratio: '0.2500' }];
  const terms = [
    { fees, min_hold_qty: '500', min_hold_action: 'force_redeem' } as const,
    { subscribe_fee_rate: '0.0120' },
    MONEY_FUND,
  ];
  for (const [index, id] of FUNDS.entries()) {
    const [settle_purchase_days, settle_redeem_days, settle_convert_days] = lags.slice(3 * index);
    await seedFund(ledger, id, {
      ...terms[index],
      settle_purchase_days,
      settle_redeem_days,
      settle_convert_days,
    });
  }
  const lots = FUNDS.flatMap((fund) =>
    DISTRIBUTORS.flatMap((at): LotSeed[] => [
      [fund, '7001.37', 200, '7000', at],
      [fund, '3000.05', 4, '3000', at],
    ]),
  );
  for (const id of CUSTOMERS)
    await seedCustomer(ledger, id, lots, id === 'C2' ? { holder_type: 'institution' } : {});
  await seedCustomer(ledger, 'GIVER', [[STOCK, '100', 30]]);
  await ledger.setDividendMethod('C1', { product_id: BOND, method: 'reinvest' });
  await seedAction(ledger, BOND, dividendOf('2026-03-05', '0.0137'));
  await seedAction(ledger, STOCK, splitOf('2026-03-04', '1.037'));
  await seedAction(ledger, STOCK, dividendOf('2026-03-09', '0.02', '2026-03-11'));
}

async function take(
  ledger: TestLedger,
  it: ValueOf<typeof step>,
  date: string,
  key: string,
  trades: string[],
) {
  const { distributor_id } = it;
  const [customer_id, product_id] = [CUSTOMERS[it.customer], FUNDS[it.fund]];
  const holding = (await ledger.holdings(customer_id)).items.find((each) => each.product_id === product_id);
  const held =
    holding?.by_distributor.find((each) => each.distributor_id === distributor_id)?.free_qty ?? '1';
  const qty = (Number(held) * it.part).toFixed(2);
  if (it.does === 'reverse') return ledger.reverse(trades.pop() ?? 'none', { reason: 'A mistake' });
  if (it.does === 'adjust') {
    const row = { adjustment_id: key, customer_id, product_id, distributor_id, date, reason: 'A correction' };
    return ledger.importFile({
      kind: 'adjustments',
      content: [{ ...row, qty: it.isOrder ? '21.09' : '-3.33' }],
    });
  }
  const common = { distributor_id, client_request_id: key };
  if (it.does === 'transfer') {
    const to = it.isOrder
      ? ({ reason: 'gift', to_customer_id: CUSTOMERS[(it.customer + it.other) % CUSTOMERS.length] } as const)
      : ({ reason: 'custody', to_distributor_id: DISTRIBUTORS.find((id) => id !== distributor_id) } as const);
    return ledger.transfer({ ...common, ...to, from_customer_id: customer_id, product_id, qty });
  }
  const terms = {
    subscribe: { product_id, amount: (9876.54 * it.part).toFixed(2) },
    redeem: { product_id, qty },
    convert: { from_product_id: product_id, to_product_id: FUNDS[(it.fund + it.other) % FUNDS.length], qty },
  }[it.does];
  const request = { ...common, ...terms, customer_id, trade_type: it.does } as never;
  return trades.push(
    (await resultOf(it.isOrder ? ledger.placeOrder(request) : ledger.trade(request))).group_id,
  );
}

/** Random requests are often against the rules. The test checks that enough of each kind got through. */
function unlessRefused(error: unknown) {
  if (!(error instanceof LedgerError) || error.code === 'INTERNAL_ERROR') throw error;
}
