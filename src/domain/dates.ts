/** A date in Asia/Shanghai as `YYYY-MM-DD`, so that text order is date order. */
export type IsoDate = string;

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
const DAY_MS = 24 * HOUR_MS;

/** Shanghai has been UTC+8 all year since 1992, so no time-zone database is needed. */
const SHANGHAI_OFFSET_MS = 8 * HOUR_MS;

/** Every trade prints the same few days, and printing one through `Date` is slow. */
const printedDays = new Map<number, IsoDate>();

function dayNumber(date: IsoDate): number {
  return Date.parse(date) / DAY_MS;
}

function fromDayNumber(day: number): IsoDate {
  let date = printedDays.get(day);
  if (date === undefined) {
    if (printedDays.size > 10_000) printedDays.clear();
    date = new Date(day * DAY_MS).toISOString().slice(0, 10);
    printedDays.set(day, date);
  }
  return date;
}

export function dateOf(epochMs: number): IsoDate {
  return fromDayNumber(Math.floor((epochMs + SHANGHAI_OFFSET_MS) / DAY_MS));
}

/** Midnight in Shanghai, in epoch milliseconds. */
export function startOf(date: IsoDate): number {
  return Date.parse(date) - SHANGHAI_OFFSET_MS;
}

export function addDays(date: IsoDate, days: number): IsoDate {
  return fromDayNumber(dayNumber(date) + days);
}

export function daysBetween(from: IsoDate, to: IsoDate): number {
  return dayNumber(to) - dayNumber(from);
}

export function isWeekend(date: IsoDate): boolean {
  return new Date(date).getUTCDay() % 6 === 0;
}

export function isoInstant(epochMs: number): string {
  return new Date(epochMs).toISOString();
}
