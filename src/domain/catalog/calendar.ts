import { addDays, dateOf, HOUR_MS, isWeekend, laterOf, startOf, type IsoDate } from '../dates.js';
import { LedgerError } from '../errors.js';
import type { DatedNav } from './events.js';
import { say } from './wording.js';

const CUT_OFF_HOUR = 15;

export interface CalendarYear {
  readonly closures: ReadonlySet<IsoDate>;
  /** The weekdays of which no file has said whether the market is open. */
  readonly uncovered: ReadonlySet<IsoDate>;
}

export interface Calendar {
  readonly calendarYears: { get(year: number): CalendarYear | undefined };
}

interface Priced {
  readonly latestNav: DatedNav | undefined;
}

/** An order at exactly this instant is too late for the day. */
export function cutOffOf(date: IsoDate): number {
  return startOf(date) + CUT_OFF_HOUR * HOUR_MS;
}

export function yearOf(date: IsoDate): number {
  return Number(date.slice(0, 4));
}

export function weekdaysOf(year: number): IsoDate[] {
  const days = Array.from({ length: 366 }, (_, index) => addDays(`${year}-01-01`, index));
  return days.filter((day) => yearOf(day) === year && !isWeekend(day));
}

/** Undefined for a weekday that the calendar does not cover. */
export function isOpenOn(calendar: Calendar, date: IsoDate): boolean | undefined {
  if (isWeekend(date)) return false;
  const known = calendar.calendarYears.get(yearOf(date));
  return !known || known.uncovered.has(date) ? undefined : !known.closures.has(date);
}

export function isTradingDay(calendar: Calendar, date: IsoDate): boolean {
  const isOpen = isOpenOn(calendar, date);
  if (isOpen !== undefined) return isOpen;
  const year = yearOf(date);
  throw new LedgerError(
    'CALENDAR_NOT_COVERED',
    say.notCovered({ period: calendar.calendarYears.get(year) ? date : year }),
    { year },
  );
}

/** A year as it was once known, with what has been learnt since of the days that it did not cover. */
export function filledIn(earlier?: CalendarYear, later?: CalendarYear): CalendarYear | undefined {
  if (!earlier || !later || earlier.uncovered.size === 0) return earlier ?? later;
  const learnt = [...later.closures].filter((date) => earlier.uncovered.has(date));
  return { closures: new Set([...earlier.closures, ...learnt]), uncovered: later.uncovered };
}

/** The first trading day on or after a date. It ends at the latest where the calendar does. */
export function tradingDayFrom(calendar: Calendar, date: IsoDate): IsoDate {
  let day = date;
  while (!isTradingDay(calendar, day)) day = addDays(day, 1);
  return day;
}

export function addTradingDays(calendar: Calendar, date: IsoDate, days: number): IsoDate {
  let day = date;
  for (let step = 0; step < days; step++) day = tradingDayFrom(calendar, addDays(day, 1));
  return day;
}

export function hasNavFor(product: Priced, date: IsoDate): boolean {
  return product.latestNav !== undefined && product.latestNav.nav_date >= date;
}

/** The first trading day that is fixed for none of these funds, and comes after a date. */
export function firstOpenDay(
  calendar: Calendar,
  products: readonly { fixedThrough: IsoDate }[],
  after: IsoDate,
): IsoDate {
  const closed = products.reduce((date, { fixedThrough }) => laterOf(date, fixedThrough), after);
  return addTradingDays(calendar, closed, 1);
}

/** The first trading day whose cut-off is still ahead and whose price nobody knows yet. */
export function orderTradeDate(calendar: Calendar, products: readonly Priced[], now: number): IsoDate {
  let day = dateOf(now);
  while (now >= cutOffOf(day) || products.some((product) => hasNavFor(product, day))) day = addDays(day, 1);
  return tradingDayFrom(calendar, day);
}
