import type { IsoDate } from '../dates.js';
import type { PendingOrders } from './pending-orders.js';
import { addSum, addSumAt, emptySum, type Line, type Sum } from './posting-sums.js';

/** Both days are included. */
export interface SumsQuery {
  readonly from: IsoDate;
  readonly to: IsoDate;
  /** Keeps each day's lines apart. Otherwise those of one name are joined, and dated `from`. */
  readonly byDay?: boolean;
}

/** Every posting of a ledger, added up around a period. It is plain data, the same from the log and from the tables. */
export interface PeriodSums {
  readonly query: SumsQuery;
  /** These three are by fund. */
  readonly before: Map<string, Sum>;
  readonly within: Map<string, Sum>;
  readonly after: Map<string, Sum>;
  /** Of the period. */
  readonly lines: Map<string, Line>;
  readonly pending: PendingOrders;
}

export function noSums(query: SumsQuery, pending: PendingOrders = {}): PeriodSums {
  return { query, before: new Map(), within: new Map(), after: new Map(), lines: new Map(), pending };
}

/** Where a day, a month or a year lies. One that only overlaps the period counts as within it. */
export function placeOfDate(date: string, { from, to }: SumsQuery): 'before' | 'within' | 'after' {
  if (date < from.slice(0, date.length)) return 'before';
  return date > to.slice(0, date.length) ? 'after' : 'within';
}

export function addLine(sums: PeriodSums, { productId, date: day, name, sum }: Line): void {
  const place = placeOfDate(day, sums.query);
  addSumAt(sums[place], productId, sum);
  if (place !== 'within') return;
  const date = sums.query.byDay ? day : sums.query.from;
  const key = `${productId} ${date} ${name}`;
  sums.lines.set(key, { productId, date, name, sum: addSum(sums.lines.get(key)?.sum ?? emptySum(), sum) });
}

/** A fund's postings in some of the three places. */
export function sumIn(productId: string, ...places: ReadonlyMap<string, Sum>[]): Sum {
  return places.reduce((total, place) => addSum(total, place.get(productId)), emptySum());
}

/**
 * Whether an early opening lot may count from the other side of the period's start or end than its date says. It does
 * if it was used by then, which sums that were made a decision at a time cannot show.
 */
export function hangsOnEarlyLots({ before, within, after }: PeriodSums): boolean {
  const mayCross = (earlier: Sum, later: Sum): boolean =>
    later.early_lots > 0n && earlier.postings > earlier.opening_lots;
  return [...new Set([...within.keys(), ...after.keys()])].some(
    (id) =>
      mayCross(sumIn(id, before), sumIn(id, within, after)) ||
      mayCross(sumIn(id, before, within), sumIn(id, after)),
  );
}
