import type { IsoDate } from '../dates.js';
import type { AccountEvent, Holding, Lot, OpeningLot } from './events.js';

/** One event's change to one holding. */
export interface Movement {
  readonly productId: string;
  /** What it left. */
  readonly holding: Holding;
  readonly lots: readonly LotMovement[];
}

export interface LotMovement {
  /** What it left. */
  readonly lot: Lot;
  /** Negative for shares that leave. */
  readonly qty: string;
  /** The day from which it counts: the trade date, an adjustment's date, or an opening lot's own. */
  readonly date: IsoDate;
  /** Only an opening lot has a cost of its own. */
  readonly cost?: string;
}

export function lotOf({ lot_id, confirmed_at, qty }: OpeningLot): Lot {
  return { lot_id, confirmed_at, qty, remain_qty: qty };
}

/** Undefined for an event that moves no shares. */
export function movementOf({ type, data }: AccountEvent): Movement | undefined {
  switch (type) {
    case 'OpeningLotsLoaded': {
      const lots = data.lots.map((opening) => ({
        lot: lotOf(opening),
        qty: opening.qty,
        date: opening.confirmed_at,
        cost: opening.cost_amount,
      }));
      return { productId: data.product_id, holding: data.holding, lots };
    }
    case 'LotsDebited': {
      const lots = data.lots.map(({ lot, qty }) => ({ lot, qty: `-${qty}`, date: data.trade_date }));
      return { productId: data.product_id, holding: data.holding, lots };
    }
    case 'LotCredited': {
      const lots = [{ lot: data.lot, qty: data.qty, date: data.trade_date }];
      return { productId: data.product_id, holding: data.holding, lots };
    }
    case 'SharesAdjusted': {
      const lots = data.lots.map(({ lot, qty }) => ({ lot, qty, date: data.adjustment.date }));
      return { productId: data.adjustment.product_id, holding: data.holding, lots };
    }
    default:
      return undefined;
  }
}
