import { dateOf, type IsoDate } from '../dates.js';
import type { AccountDecision } from '../decision.js';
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
  /** The day from which it counts: the trade date, an adjustment's date, or an opening lot's own (see `EarlyLots`). */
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

/** Whether it loads an opening lot ahead of the lot's date. */
export function isEarly({ cost, date }: LotMovement, { at }: AccountDecision): boolean {
  return cost !== undefined && date > dateOf(Date.parse(at));
}

interface EarlyLot extends LotMovement {
  readonly customerId: string;
  readonly productId: string;
}

/**
 * Opening lots that were loaded ahead of their date. An immediate trade or an adjustment can use one before that
 * date, and it then counts from its first use. No other lot can be used so, and no other is kept.
 */
export class EarlyLots {
  readonly #held = new Map<string, EarlyLot>();

  /** Give it every movement, in order. It holds back the early lots, and returns the rest. */
  sift(decision: AccountDecision, { productId, lots }: Movement): readonly LotMovement[] {
    // Nearly every trade in a log comes through here with nothing to look for.
    if (this.#held.size === 0 && lots.every(({ cost }) => cost === undefined)) return lots;
    const customerId = decision.subject;
    return lots.filter((moved) => {
      const key = `${customerId} ${productId} ${moved.lot.lot_id}`;
      if (isEarly(moved, decision)) {
        this.#held.set(key, { ...moved, customerId, productId });
        return false;
      }
      const held = this.#held.get(key);
      if (held && moved.date < held.date) this.#held.set(key, { ...held, date: moved.date });
      return true;
    });
  }

  /** After the last movement: what was held back, each with the day from which it counts. */
  release(): EarlyLot[] {
    const held = [...this.#held.values()];
    this.#held.clear();
    return held;
  }
}
