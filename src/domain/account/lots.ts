import { laterOf, type IsoDate } from '../dates.js';
import { partitionPoint } from '../sorted.js';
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

/** Emptied lots are let go once there are this many, and they are half the list. */
const COMPACT_AFTER = 32;

/** One holding's open lots, first in first: by `confirmed_at`, then `lot_id`. Those before `start` are spent. */
export interface LotQueue {
  lots: Lot[];
  start: number;
}

export interface OpenLots {
  readonly lots: readonly Lot[];
  readonly start: number;
}

export function* oldestFirst({ lots, start }: OpenLots, after?: LotKey): Generator<Lot> {
  const from = after ? partitionPoint(lots, (lot) => !isOlder(after, lot), start) : start;
  for (let index = from; index < lots.length; index++) yield lots[index] as Lot;
}

export function* newestFirst({ lots, start }: OpenLots): Generator<Lot> {
  for (let index = lots.length - 1; index >= start; index--) yield lots[index] as Lot;
}

export function countOf({ lots, start }: OpenLots): number {
  return lots.length - start;
}

/** The first date on which the lot is neither locked nor yet to arrive. */
export function restrictionOf({ unlocks_on = '', arrived_on = '' }: Lot): IsoDate {
  return laterOf(unlocks_on, arrived_on);
}

export type LotKey = Pick<Lot, 'confirmed_at' | 'lot_id'>;

export function isOlder(a: LotKey, b: LotKey): boolean {
  return a.confirmed_at === b.confirmed_at ? a.lot_id < b.lot_id : a.confirmed_at < b.confirmed_at;
}

/** After this many shifts of the list for one movement, it is cheaper to make the list again. */
const MERGE_AFTER = 1000;

/** Adds each lot, replaces it, or drops it when it is empty. */
export function putLots(queue: LotQueue, lots: readonly Lot[], undo: UndoLog): void {
  let shifts = 0;
  for (const [index, lot] of lots.entries()) {
    if (shifts === MERGE_AFTER) return mergeLots(queue, lots.slice(index), undo);
    if (putLot(queue, lot, undo)) shifts++;
  }
}

function mergeLots(queue: LotQueue, lots: readonly Lot[], undo: UndoLog): void {
  const latest = new Map([...oldestFirst(queue), ...lots].map((lot) => [lot.confirmed_at + lot.lot_id, lot]));
  const open = [...latest.values()].filter(({ remain_qty }) => remain_qty !== '0.00');
  undo.assign(
    queue,
    'lots',
    open.sort((a, b) => (isOlder(a, b) ? -1 : 1)),
  );
  undo.assign(queue, 'start', 0);
}

/** Returns whether other lots had to shift. */
function putLot(queue: LotQueue, lot: Lot, undo: UndoLog): boolean {
  const index = partitionPoint(queue.lots, (other) => isOlder(other, lot), queue.start);
  if (queue.lots[index]?.lot_id !== lot.lot_id) {
    undo.insert(queue.lots, index, lot);
    return index < queue.lots.length - 1;
  }
  if (lot.remain_qty === '0.00' && index > queue.start) {
    undo.remove(queue.lots, index);
    return index < queue.lots.length;
  }
  if (lot.remain_qty === '0.00') dropOldest(queue, undo);
  else undo.assign(queue.lots, index, lot);
  return false;
}

/** Moves `start`, because shifting a long list would make a trade's cost grow with its account. */
function dropOldest(queue: LotQueue, undo: UndoLog): void {
  undo.assign(queue, 'start', queue.start + 1);
  if (queue.start < COMPACT_AFTER || queue.start * 2 < queue.lots.length) return;
  undo.assign(queue, 'lots', queue.lots.slice(queue.start));
  undo.assign(queue, 'start', 0);
}
