import type { Holding } from '../../account/lots.js';
import type { IsoDate } from '../../dates.js';
import type { EventsOf } from '../../decision.js';
import type { DistributorId, LotId, Money, ProductId, Shares } from '../../units.js';

export interface OpeningLot {
  readonly lot_id: LotId;
  readonly confirmed_at: IsoDate;
  readonly qty: Shares;
  readonly cost_amount: Money;
  /** The day at whose end this was the balance. By default, the day before it is loaded. */
  readonly as_of?: IsoDate | undefined;
  /** By default, what the fund's lock gives. */
  readonly unlocks_on?: IsoDate | undefined;
  /** Set by the ledger, for a lot that views must not show from its `confirmed_at`. */
  readonly counts_from?: IsoDate | undefined;
}

/** Balances brought from another system. A `holdings` row is one lot, whose id must be the same on every import. */
export interface OpeningLots {
  readonly product_id: ProductId;
  /** Left out for `direct`. */
  readonly distributor_id?: DistributorId | undefined;
  readonly source: 'lots' | 'holdings';
  readonly lots: readonly OpeningLot[];
}

export type OpeningEvent = EventsOf<{ OpeningLotsLoaded: OpeningLots & { holding: Holding } }>;
