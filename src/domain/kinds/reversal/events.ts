import { z } from 'zod';
import type { Holding, Lot } from '../../account/lots.js';
import type { Instant, IsoDate } from '../../dates.js';
import type { EventsOf } from '../../decision.js';
import { noteField } from '../../fields.js';
import type { Money } from '../../units.js';
import type { LotDebit, TradeEvent } from '../trade/events.js';

export const reversalSchema = z.strictObject({ reason: noteField });

/** The decision that completed a trade. */
export interface SettledTrade {
  readonly at: Instant;
  readonly revision: number;
  readonly events: readonly TradeEvent[];
  /** What its shares took of the cost of the holding that they left. */
  readonly cost_removed: Money;
}

/** What a debit took from a lot, now put back. `lot` is what that leaves. */
export interface ReturnedLot extends LotDebit {
  readonly forced: boolean;
}

export interface Reversal {
  readonly reason: string;
  readonly date: IsoDate;
  /** Its debits have no `lots`, which are those below. */
  readonly trade: SettledTrade;
  readonly lots: readonly ReturnedLot[];
  /** Of the fund that the trade sold, if it sold any. */
  readonly out_holding: Holding | null;
  /** The lot that the trade bought, now empty, with the cost that goes with it and the holding that is left. */
  readonly taken_back: { readonly lot: Lot; readonly cost_amount: Money; readonly holding: Holding } | null;
}

export type ReversalEvent = EventsOf<{ TradeReversed: Reversal }>;
