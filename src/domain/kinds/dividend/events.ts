import { z } from 'zod';
import type { ResizedFreeze } from '../../account/freezes.js';
import type { Holding, Lot } from '../../account/lots.js';
import { DIVIDEND_METHODS, type DividendMethod, type ShareRounding } from '../../catalog/events.js';
import type { IsoDate } from '../../dates.js';
import type { EventsOf } from '../../decision.js';
import { distributorIdField, productIdField } from '../../fields.js';
import type { Money, Nav, Shares } from '../../units.js';
import type { Held } from '../result-fields.js';

export const dividendChoiceSchema = z.strictObject({
  product_id: productIdField,
  distributor_id: distributorIdField,
  method: z.enum(DIVIDEND_METHODS),
});

export type DividendChoice = z.output<typeof dividendChoiceSchema>;

/** A freeze's part of a dividend. `qty` is what it holds with the shares that this buys. */
export interface FrozenPart extends ResizedFreeze {
  readonly previous_qty: Shares;
  readonly amount: Money;
}

export interface Dividend extends Held {
  readonly ex_date: IsoDate;
  /** By the calendar of the day. */
  readonly pay_date: IsoDate;
  readonly per_share: Money;
  readonly entitled_qty: Shares;
  readonly method: DividendMethod;
  /** The whole dividend, which is `cash_paid` and `reinvested_amount` together. */
  readonly amount: Money;
  readonly cash_paid: Money;
  readonly reinvested_amount: Money;
  readonly nav: Nav;
  readonly share_rounding: ShareRounding;
  /** Null if nothing is reinvested. */
  readonly lot: Lot | null;
  readonly freezes: readonly FrozenPart[];
  readonly holding: Holding;
}

export type DividendEvent = EventsOf<{ DividendPaid: Dividend; DividendMethodChosen: DividendChoice }>;
