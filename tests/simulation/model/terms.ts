import { dayOf } from './calendar.js';

// The funds, distributors and customers that every run starts with.

/** A Thursday, so that runs reach the weekend. */
export const FIRST_DAY = dayOf('2026-03-05');

/** The most lots that an immediate trade may sell from. So few, that orders often take more. */
export const MAX_LOTS = 2;

/** What an operator changes, under the names of the products file. A limit of 0 is lifted. */
export interface Terms {
  readonly subscribe_fee_rate: string;
  readonly can_subscribe: boolean;
  readonly min_hold_qty: string;
  readonly min_hold_action: 'force_transfer' | 'force_redeem';
  readonly min_redeem_qty: string;
  readonly min_purchase_amount: string;
  readonly daily_purchase_limit: string;
  readonly lock_days: number;
  readonly lock_months: number;
  readonly large_redemption_threshold: string;
  readonly dividend_method: DividendMethod;
  readonly income_compounds: boolean;
}

const PLAIN: Terms = {
  subscribe_fee_rate: '0.0000',
  can_subscribe: true,
  min_hold_qty: '0.00',
  min_hold_action: 'force_transfer',
  min_redeem_qty: '0.00',
  min_purchase_amount: '0.00',
  daily_purchase_limit: '0.00',
  lock_days: 0,
  lock_months: 0,
  large_redemption_threshold: '0.1000',
  dividend_method: 'cash',
  income_compounds: true,
};

export type Fund = 'BOND-A' | 'BOND-C' | 'CASH' | 'MIXED' | 'STOCK';
export type DividendMethod = 'cash' | 'reinvest';
export type HolderType = 'individual' | 'institution';

/** For an amount of at least `from`. */
export type SubscriptionTier = { from: string; rate?: string; flat?: string };

/** The redemption fee for shares held at least that many days. */
export type RedemptionTier = { days: number; rate: string };

interface FundFacts {
  readonly family: string;
  readonly risk: 1 | 2 | 3 | 4;
  readonly nav: string;
  readonly terms: Terms;
  /** They take the place of the rate in its terms. */
  readonly subscriptionFees?: readonly SubscriptionTier[];
  /** In place of `FEES`. */
  readonly institutionFees?: readonly RedemptionTier[];
}

export const FEES: readonly RedemptionTier[] = [
  { days: 0, rate: '0.0150' },
  { days: 7, rate: '0.0100' },
  { days: 30, rate: '0.0000' },
];

export const FUNDS: Record<Fund, FundFacts> = {
  'BOND-A': {
    family: 'BOND',
    risk: 2,
    nav: '1.0300',
    terms: { ...PLAIN, subscribe_fee_rate: '0.0030', daily_purchase_limit: '300.00' },
    institutionFees: [
      { days: 0, rate: '0.0200' },
      { days: 10, rate: '0.0025' },
    ],
  },
  // Nobody holds it at first, so its family is fixed with it on some days and without it on others.
  'BOND-C': {
    family: 'BOND',
    risk: 2,
    nav: '1.0110',
    terms: { ...PLAIN, daily_purchase_limit: '200.00', large_redemption_threshold: '0.0500' },
  },
  CASH: { family: 'CASH', risk: 1, nav: '1.0000', terms: PLAIN },
  MIXED: {
    family: 'MIXED',
    risk: 3,
    nav: '2.5170',
    terms: {
      ...PLAIN,
      subscribe_fee_rate: '0.0050',
      lock_days: 4,
      dividend_method: 'reinvest',
      min_hold_qty: '250.00',
      min_hold_action: 'force_redeem',
    },
  },
  STOCK: {
    family: 'STOCK',
    risk: 4,
    nav: '0.9500',
    terms: { ...PLAIN, min_hold_qty: '200.00', min_redeem_qty: '20.00', min_purchase_amount: '100.00' },
    subscriptionFees: [
      { from: '0.00', rate: '0.0080' },
      { from: '100.00', rate: '0.0060' },
      { from: '250.00', flat: '1.00' },
    ],
  },
};

export const FUND_IDS = Object.keys(FUNDS) as Fund[];

/** It accrues income from the first day. */
export const MONEY_FUND = 'CASH' satisfies Fund;

/** The funds that have NAV files, dividends and splits. */
export const PRICED_FUNDS = FUND_IDS.filter((fund) => fund !== MONEY_FUND);

export const classesOf = (fund: Fund) => FUND_IDS.filter((id) => FUNDS[id].family === FUNDS[fund].family);

/** Each family's classes. */
export const FAMILIES = FUND_IDS.filter((fund) => classesOf(fund)[0] === fund).map(classesOf);

export interface Distributor {
  readonly active: boolean;
  readonly assesses_customers: boolean;
}

export const DISTRIBUTORS: Record<string, Distributor> = {
  APP: { active: true, assesses_customers: false },
  BANK: { active: true, assesses_customers: true },
  direct: { active: true, assesses_customers: false },
};

type OpeningLot = [fund: Fund, distributor: string, qty: string, daysHeld: number];

/** This customer holds nothing until a transfer comes, so the account can be closed. */
export const NEWCOMER = 'DAN';

/** Few customers with few shares, so that requests meet and shares run out. Each share cost 1.00. */
export const CUSTOMERS: Record<string, { rating: 3 | 5; holderType: HolderType; lots: OpeningLot[] }> = {
  ANN: {
    rating: 5,
    holderType: 'individual',
    lots: [
      ['BOND-A', 'direct', '60.00', 29],
      ['BOND-A', 'direct', '40.00', 28],
      ['BOND-A', 'direct', '700.00', 5],
      ['BOND-A', 'BANK', '400.00', 50],
      ['STOCK', 'direct', '500.00', 100],
      ['MIXED', 'BANK', '400.00', 40],
      ['CASH', 'direct', '100.00', 45],
      ['CASH', 'direct', '200.00', 35],
    ],
  },
  BEN: {
    rating: 3,
    holderType: 'institution',
    lots: [
      ['BOND-A', 'APP', '500.00', 6],
      ['BOND-A', 'BANK', '300.00', 8],
      ['MIXED', 'APP', '150.00', 10],
      ['MIXED', 'APP', '300.00', 3],
      ['CASH', 'APP', '250.00', 20],
    ],
  },
  CAI: {
    rating: 5,
    holderType: 'individual',
    lots: [
      ['MIXED', 'direct', '600.00', 40],
      ['STOCK', 'APP', '300.00', 0],
      ['CASH', 'direct', '150.00', 60],
    ],
  },
  [NEWCOMER]: { rating: 3, holderType: 'individual', lots: [] },
};
