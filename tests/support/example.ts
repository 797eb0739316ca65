import type { Catalog } from '../../src/domain/catalog/catalog.js';
import type { RedemptionTierChange, TermsChange } from '../../src/domain/catalog/changes.js';
import type { CatalogEvent, Declaration } from '../../src/domain/catalog/events.js';
import { changedIncomeRows } from '../../src/domain/catalog/income.js';
import { addDays } from '../../src/domain/dates.js';
import { decimal, moneyText, sharesText } from '../../src/domain/decimal.js';
import { incomeField, perShareField, splitRatioField } from '../../src/domain/fields.js';
import type { TradeInput } from '../../src/domain/kinds/trade/requests.js';

// The funds, the customer and the requests that tests share, whether or not they open a ledger.

/** Monday 2026-03-02, 10:00 in Shanghai. */
export const MONDAY = Date.parse('2026-03-02T10:00:00+08:00');

export const BOND = 'PROD-110022';
export const STOCK = 'PROD-003095';
export const MONEY = 'PROD-000198';
export const CUSTOMER = 'CUST-1001';

export const STANDARD_FEES: RedemptionTierChange[] = [
  { min_hold_days: 0, max_hold_days: 7, rate: '0.0150' },
  { min_hold_days: 7, max_hold_days: 30, rate: '0.0100' },
  { min_hold_days: 30, max_hold_days: 180, rate: '0.0050' },
  { min_hold_days: 180, max_hold_days: 365, rate: '0.0025' },
  { min_hold_days: 365, max_hold_days: null, rate: '0.0000' },
];

export type FundSeed = Partial<TermsChange> & {
  /** Dated yesterday. Null: none. */
  nav?: string | null;
  /** Null: none. */
  fees?: RedemptionTierChange[] | null;
  effectiveFrom?: string;
};

export const EXAMPLE_FUNDS: [id: string, FundSeed][] = [
  [BOND, { nav: '1.0300' }],
  [STOCK, { nav: '0.9500', product_type: 'stock', risk_level: 'R4', subscribe_fee_rate: '0.0080' }],
];

/** A money fund with no fees, whose income accrues from `MONDAY`. */
export const MONEY_FUND: FundSeed = {
  product_type: 'money',
  risk_level: 'R1',
  subscribe_fee_rate: '0.0000',
  fees: [{ min_hold_days: 0, max_hold_days: null, rate: '0.0000' }],
  income_from: '2026-03-02',
};

export const dividendOf = (
  ex_date: string,
  perShare: string,
  pay_date: string | null = null,
): Declaration => ({
  kind: 'dividend',
  ex_date,
  per_share: perShareField.parse(perShare),
  pay_date,
});

export const splitOf = (ex_date: string, ratio: string): Declaration => ({
  kind: 'split',
  ex_date,
  ratio: splitRatioField.parse(ratio),
});

/** `published` is the income for 10,000 shares, by date. */
export function incomeEvents(
  catalog: Catalog,
  product_id: string,
  published: Record<string, string>,
  correct: boolean,
  now: number,
): CatalogEvent[] {
  const given = Object.entries(published).map(([date, income]) => ({
    date,
    income_per_10000: incomeField.parse(income),
  }));
  const rows = changedIncomeRows(catalog, product_id, given, correct, now);
  return rows.length > 0 ? [{ type: 'IncomePublished', data: { product_id, rows } }] : [];
}

/** By default a bond fund (R2, 0.3%) at 1.0000 with the standard fees. */
export function fundOf(id: string, seed: FundSeed) {
  const { nav = '1.0000', fees = STANDARD_FEES, effectiveFrom = null, ...terms } = seed;
  const change: TermsChange = {
    name: `Fund ${id}`,
    product_type: 'bond',
    risk_level: 'R2',
    fund_company: '华夏模拟基金',
    ta_code: 'TA-CN-001',
    subscribe_fee_rate: '0.0030',
    ...terms,
  };
  return { change, nav, fees, effectiveFrom };
}

/** `[product, qty, days held or a date, cost, distributor]`. The cost is by default 1.00 a share. */
export type LotSeed = [
  productId: string,
  qty: string,
  confirmed: number | string,
  cost?: string,
  distributorId?: string,
];

/** One opening for each lot. They are named L1, L2… in the order given. */
export function openingsOf(lots: LotSeed[], today: string) {
  return lots.map(([product_id, qty, confirmed, cost = qty, distributor_id], index) => {
    const lot = {
      lot_id: `L${index + 1}`,
      confirmed_at: typeof confirmed === 'number' ? addDays(today, -confirmed) : confirmed,
      qty: sharesText(decimal(qty)),
      cost_amount: moneyText(decimal(cost)),
    };
    return { product_id, distributor_id, source: 'lots', lots: [lot] } as const;
  });
}

export const convert = (qty: string, rest: object = {}) =>
  ({
    customer_id: CUSTOMER,
    trade_type: 'convert',
    from_product_id: BOND,
    to_product_id: STOCK,
    qty,
    ...rest,
  }) as TradeInput;

export const redeem = (qty: string | undefined, rest: object = {}) =>
  ({ customer_id: CUSTOMER, trade_type: 'redeem', product_id: BOND, qty, ...rest }) as TradeInput;

export const subscribe = (amount: string, rest: object = {}) =>
  ({ customer_id: CUSTOMER, trade_type: 'subscribe', product_id: BOND, amount, ...rest }) as TradeInput;
