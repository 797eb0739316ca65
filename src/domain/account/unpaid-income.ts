import { addTradingDays, type Calendar } from '../catalog/calendar.js';
import type { Product } from '../catalog/catalog.js';
import type { IncomeRow } from '../catalog/events.js';
import { lastRow, rowsBetween } from '../catalog/income-rows.js';
import { incomeFrom } from '../catalog/income.js';
import { addDays, laterOf, type IsoDate } from '../dates.js';
import { fromCents, unitsOf, ZERO, type Decimal } from '../decimal.js';
import { compareText } from '../sorted.js';
import type { Position } from './account.js';
import type { Timing } from './state.js';
import { LONGEST_CLOSURE_DAYS } from './timing.js';

/** A row has four places and is for 10,000 shares. */
const ROW_UNITS = 100_000_000n;

/** What one row gave a holding, in cents. */
export interface IncomeLine {
  readonly row: IncomeRow;
  readonly earning: bigint;
  readonly base: bigint;
  readonly income: bigint;
}

/** A holding's income through a day, or through all that is published, less what has been carried or paid by then. */
export function unpaidIncome(
  position: Position,
  { income }: Product,
  calendar: Calendar,
  through: IsoDate = '9',
  onLine?: (line: IncomeLine) => void,
): Decimal {
  if (income.length === 0) return ZERO;
  let unpaid = position.carried.unpaid;
  let earning = unitsOf(position.holding.qty);
  const ahead = [...position.changes]
    .map((change) => ({
      ...change,
      from: firstEarningDay(change.timing, position.carried.through, calendar),
    }))
    .sort((a, b) => compareText(b.from, a.from));
  for (const { shares } of ahead) earning -= shares;
  const reach = (day: IsoDate): void => {
    for (let next = ahead.at(-1); next && next.from <= day; next = ahead.at(-1)) {
      earning += next.shares;
      unpaid -= next.incomePaid;
      ahead.pop();
    }
  };
  // The rows from before it held anything give it nothing.
  const heldAfter = earning === 0n && unpaid === 0n ? addDays(ahead.at(-1)?.from || '1900-01-02', -1) : '';
  for (const row of rowsBetween(income, laterOf(position.carried.through, heldAfter), through)) {
    if (row.from === null) continue;
    reach(row.from);
    // Nor do those from after it was emptied and paid.
    if (earning === 0n && unpaid === 0n && ahead.length === 0) break;
    const base = row.compounds ? earning + unpaid : earning;
    // Division of integers cuts toward zero, and what is cut off stays with the fund.
    const earned = (base * unitsOf(row.income_per_10000)) / ROW_UNITS;
    unpaid += earned;
    onLine?.({ row, earning, base, income: earned });
  }
  for (const { timing, incomePaid } of ahead) if (timing.earnsAfter <= through) unpaid -= incomePaid;
  return fromCents(unpaid);
}

/** The last day whose income a trade has paid, and no earlier than `date`. */
export function paidThrough({ changes }: Position, date: IsoDate): IsoDate {
  let last = date;
  for (const { timing, incomePaid } of changes)
    if (incomePaid !== 0n) last = laterOf(last, timing.earnsAfter);
  return last;
}

/** For an emptied holding: the last day on which it earned, unless that day's income is published. */
export function earnsUntil(
  { changes, carried }: Position,
  product: Product,
  calendar: Calendar,
): IsoDate | undefined {
  const start = incomeFrom(product);
  if (start === null) return undefined;
  const stopped = [...changes].reduce<IsoDate>(
    (day, { timing, shares }) =>
      shares < 0n ? laterOf(day, firstEarningDay(timing, carried.through, calendar)) : day,
    '',
  );
  const last = stopped && addDays(stopped, -1);
  return last >= start && last > (lastRow(product.income)?.date ?? '') ? last : undefined;
}

/** The last day on which shares earn for the holder who orders them sold on a trade date. */
export function lastEarningDay(tradeDate: IsoDate, calendar: Calendar): IsoDate {
  return addDays(addTradingDays(calendar, tradeDate, 1), -1);
}

function firstEarningDay(
  { earnsAfter, orderedOn }: Timing,
  carriedThrough: IsoDate,
  calendar: Calendar,
): IsoDate {
  const isLongPast = orderedOn === '' || addDays(orderedOn, LONGEST_CLOSURE_DAYS) < carriedThrough;
  const afterOrder = isLongPast ? '' : addTradingDays(calendar, orderedOn, 1);
  return laterOf(afterOrder, earnsAfter && addDays(earnsAfter, 1));
}
