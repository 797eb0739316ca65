import { laterOf, type IsoDate } from '../dates.js';
import { LongList, type ListOrder, type ReadonlyLongList } from '../long-list.js';
import type { UndoLog } from '../undo-log.js';
import type { LotId, Money, Rate, Shares } from '../units.js';

export interface Lot {
  readonly lot_id: LotId;
  readonly confirmed_at: IsoDate;
  /** As credited. */
  readonly qty: Shares;
  readonly remain_qty: Shares;
  /** The first trade date on which it may leave, in a fund with a lock. */
  readonly unlocks_on?: IsoDate | undefined;
  /** The date of the movement that brought it, if it counts as held from before that. */
  readonly arrived_on?: IsoDate | undefined;
}

/** Above this many open lots, a holding takes no more purchases or imports. */
export const MAX_LOTS_PER_HOLDING = 250_000;

/** One customer's shares of one fund at one distributor. */
export interface Holding {
  readonly qty: Shares;
  readonly cost_amount: Money;
  /** Null, like `pnl_pct`, while the fund has no NAV. */
  readonly market_value: Money | null;
  readonly as_of: IsoDate;
  readonly pnl_pct: Rate | null;
  /** The same over all distributors, if the customer has the fund at another too. */
  readonly total?: Holding;
}

/** One holding's open lots, first in first: by `confirmed_at`, then `lot_id`. */
export interface LotQueue {
  readonly lots: LongList<Lot, LotKey>;
}

export interface OpenLots {
  readonly lots: ReadonlyLongList<Lot, LotKey>;
}

export const BY_AGE: ListOrder<LotKey> = {
  name: 'lots',
  itemsPerPage: 32,
  isBefore: isOlder,
  keyOf: ({ confirmed_at, lot_id }) => ({ confirmed_at, lot_id }),
};

/** Takes lots that are in order. */
export function lotList(lots?: Lot[]): LotQueue['lots'] {
  return new LongList(BY_AGE, lots);
}

export function oldestFirst({ lots }: OpenLots, after?: LotKey): Iterable<Lot> {
  // No id lies between another and itself with a NUL after it.
  return after ? lots.from({ confirmed_at: after.confirmed_at, lot_id: `${after.lot_id}\0` }) : lots;
}

export function newestFirst({ lots }: OpenLots): Iterable<Lot> {
  return lots.reversed();
}

export function countOf({ lots }: OpenLots): number {
  return lots.length;
}

/** The first date on which the lot is neither locked nor yet to arrive. */
export function restrictionOf({ unlocks_on = '', arrived_on = '' }: Lot): IsoDate {
  return laterOf(unlocks_on, arrived_on);
}

export type LotKey = Pick<Lot, 'confirmed_at' | 'lot_id'>;

export function isOlder(a: LotKey, b: LotKey): boolean {
  return a.confirmed_at === b.confirmed_at ? a.lot_id < b.lot_id : a.confirmed_at < b.confirmed_at;
}

export function compareAge(a: LotKey, b: LotKey): number {
  return isOlder(a, b) ? -1 : 1;
}

/** After this many shifts of the list for one movement, it is cheaper to make the list again. */
const MERGE_AFTER = 1000;

/** Adds each lot, replaces it, or drops it when it is empty. */
export function putLots(queue: LotQueue, lots: readonly Lot[], undo: UndoLog): void {
  let shifts = 0;
  for (const [index, lot] of lots.entries()) {
    if (shifts === MERGE_AFTER) return mergeLots(queue, lots.slice(index), undo);
    if (lot.remain_qty === '0.00' ? queue.lots.remove(lot, undo) : queue.lots.put(lot, undo)) shifts++;
  }
}

function mergeLots(queue: LotQueue, lots: readonly Lot[], undo: UndoLog): void {
  const latest = new Map([...oldestFirst(queue), ...lots].map((lot) => [lot.confirmed_at + lot.lot_id, lot]));
  const open = [...latest.values()].filter(({ remain_qty }) => remain_qty !== '0.00');
  queue.lots.replaceAll(open.sort(compareAge), undo);
}
