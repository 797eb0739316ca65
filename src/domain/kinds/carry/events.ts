import type { Holding, Lot } from '../../account/lots.js';
import type { IsoDate } from '../../dates.js';
import type { EventsOf } from '../../decision.js';
import type { Money, Shares } from '../../units.js';
import type { Held } from '../result-fields.js';

/** `income` is `qty`, `cash_paid` and `unpaid_income` together. */
export interface Carry extends Held {
  readonly date: IsoDate;
  /** The date of the last row that it covers. */
  readonly through: IsoDate;
  /** What was unpaid through that row. */
  readonly income: Money;
  /** Signed. */
  readonly qty: Shares;
  readonly cash_paid: Money;
  /** What stays: negative income for which there were no free shares. */
  readonly unpaid_income: Money;
  /** `lot` is what the carry left, and `qty` the signed change. */
  readonly lots: readonly { readonly lot: Lot; readonly qty: Shares }[];
  readonly holding: Holding;
}

export type CarryEvent = EventsOf<{ IncomeCarried: Carry }>;
