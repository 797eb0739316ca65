import { dayOf } from './arithmetic.js';

/** A Thursday, so that runs reach the weekend. */
export const FIRST_DAY = dayOf('2026-03-05');

export const FUNDS = {
  BOND: { risk: 2, rate: '0.0030', nav: '1.0300' },
  MIXED: { risk: 3, rate: '0.0050', nav: '2.5170' },
  STOCK: { risk: 4, rate: '0.0080', nav: '0.9500' },
};

export type Fund = keyof typeof FUNDS;
export const FUND_IDS = Object.keys(FUNDS) as Fund[];

/** The redemption fee for shares held at least that many days. */
export const FEES = [
  { days: 0, rate: '0.0150' },
  { days: 7, rate: '0.0100' },
  { days: 30, rate: '0.0000' },
];

type OpeningLot = [fund: Fund, qty: string, daysHeld: number];

/** Few customers with few shares, so that requests meet and shares run out. Each share cost 1.00. */
export const CUSTOMERS: Record<string, { rating: 3 | 5; lots: OpeningLot[] }> = {
  ANN: {
    rating: 5,
    lots: [
      ['BOND', '600.00', 29],
      ['BOND', '400.00', 5],
      ['STOCK', '500.00', 100],
    ],
  },
  BEN: {
    rating: 3,
    lots: [
      ['BOND', '700.00', 6],
      ['MIXED', '300.00', 0],
    ],
  },
  CAI: { rating: 5, lots: [['MIXED', '800.00', 40]] },
};
