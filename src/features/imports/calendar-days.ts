import { isOpenOn, weekdaysOf, yearOf } from '../../domain/catalog/calendar.js';
import { daysBetween, isWeekend, type IsoDate } from '../../domain/dates.js';
import { groupBy, type Some } from '../../domain/slices.js';
import type { Checking } from './kind.js';
import type { Numbered } from './rows.js';
import { calendar as say } from './wording.js';

// The three forms of a calendar. Each takes its rows in date order, and says of some days whether the market is open.

export interface CalendarRow extends Numbered {
  readonly date: IsoDate;
  readonly isOpen: boolean;
}

export type CalendarDays = Map<IsoDate, boolean>;

/** The Shanghai exchange closes on 18 to 20 weekdays a year. */
const FEWEST_USUAL_CLOSURES = 10;
const MOST_CLOSURES_OF_A_YEAR = 180;

/** Since 2003, it has not closed on ten weekdays within three weeks. */
const LONG_HOLIDAY = { since: '2003', weekdays: 10, withinDays: 21 };
const LONGEST_CLOSURE_DAYS = 31;

export function flaggedDays(rows: Some<CalendarRow>): CalendarDays {
  return new Map(rows.map(({ date, isOpen }) => [date, isOpen]));
}

/** The market is closed on the days that the list skips. */
export function tradingDays(rows: Some<CalendarRow>, { problems }: Checking): CalendarDays {
  rows.forEach(({ row, date }, index) => {
    const before = rows[index - 1]?.date ?? date;
    if (daysBetween(before, date) <= LONGEST_CLOSURE_DAYS) return;
    const message = say.longClosure({ from: before, to: date, remedy: say.withoutTradingDays() });
    problems.add(row, 'date', message);
  });
  const isSpanned = spanOf(rows);
  const spanned = [...new Set(rows.map(({ date }) => yearOf(date)))].flatMap(weekdaysOf).filter(isSpanned);
  return new Map([...spanned.map((date) => [date, false] as const), ...flaggedDays(rows)]);
}

/**
 * The market is open on the days that the list skips. It does not say where it starts and ends, so before its first
 * date and after its last it changes no day that is known.
 */
export function closureDays(rows: Some<CalendarRow>, checking: Checking): CalendarDays {
  const { catalog, warnings } = checking;
  checkNotTradingDays(rows, checking);
  const isSpanned = spanOf(rows);
  const open = [...groupBy(rows, ({ date }) => yearOf(date))].flatMap(([year, { length }]) => {
    const isNew = !catalog.calendarYears.has(year);
    const isWholeYear = length >= FEWEST_USUAL_CLOSURES;
    if (isNew && !isWholeYear) warnings.ofFile(say.fewClosures({ count: length, year }));
    return weekdaysOf(year).filter(
      (date) => isSpanned(date) || ((isNew || isWholeYear) && isOpenOn(catalog, date) === undefined),
    );
  });
  return new Map([...open.map((date) => [date, true] as const), ...flaggedDays(rows)]);
}

/** Vendors also publish the opposite list, and loading it would close the market whenever it is open. */
function checkNotTradingDays(rows: Some<CalendarRow>, { options, problems }: Checking): void {
  const crowded = [...groupBy(rows, ({ date }) => yearOf(date))].find(
    ([, own]) => own.length > MOST_CLOSURES_OF_A_YEAR,
  );
  if (crowded) return problems.add(crowded[1][0].row, 'date', say.tooManyClosures({ year: crowded[0] }));
  const { since, weekdays, withinDays } = LONG_HOLIDAY;
  const recent = rows.filter(({ date }) => date >= since && !isWeekend(date));
  const start = recent.find(({ date }, index) => {
    const end = recent[index + weekdays - 1];
    return end && daysBetween(date, end.date) < withinDays;
  });
  if (!start || options.force) return;
  const message = say.longHoliday({ date: start.date, count: weekdays, days: withinDays });
  problems.add(start.row, 'date', message);
}

function spanOf(rows: Some<CalendarRow>): (date: IsoDate) => boolean {
  const [first, last = first] = [rows[0], rows.at(-1)];
  return (date) => date >= first.date && date <= last.date;
}
