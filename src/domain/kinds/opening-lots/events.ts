import type { Holding } from '../../account/lots.js';
import type { IsoDate } from '../../dates.js';
import type { EventsOf } from '../../decision.js';
import type { LotId, Money, ProductId, Shares } from '../../units.js';

export interface OpeningLot {
  readonly lot_id: LotId;
  readonly confirmed_at: IsoDate;
  readonly qty: Shares;
  readonly cost_amount: Money;
}

/** Balances brought from another system. A `holdings` row is one lot, whose id must be the same on every import. */
export interface OpeningLots {
  readonly product_id: ProductId;
  readonly source: 'lots' | 'holdings';
  readonly lots: readonly OpeningLot[];
}

export type OpeningEvent = EventsOf<{ OpeningLotsLoaded: OpeningLots & { holding: Holding } }>;
