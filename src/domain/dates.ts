import { memoize } from './memoize.js';
import type { Text } from './units.js';

/** A date in Asia/Shanghai as `YYYY-MM-DD`, so that text order is date order. */
export type IsoDate = Text<'date'>;

/** ISO 8601 in UTC, with milliseconds. */
export type Instant = Text<'instant'>;

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
const DAY_MS = 24 * HOUR_MS;

/** Shanghai has been UTC+8 all year since 1992, so no time-zone database is needed. */
const SHANGHAI_OFFSET_MS = 8 * HOUR_MS;

const dayNumber = memoize((date: IsoDate) => Date.parse(date) / DAY_MS);
const fromDayNumber = memoize((day: number): IsoDate => isoInstant(day * DAY_MS).slice(0, 10));

export function dateOf(epochMs: number): IsoDate {
  return fromDayNumber(Math.floor((epochMs + SHANGHAI_OFFSET_MS) / DAY_MS));
}

/** Midnight in Shanghai, in epoch milliseconds. */
export function startOf(date: IsoDate): number {
  return dayNumber(date) * DAY_MS - SHANGHAI_OFFSET_MS;
}

export function addDays(date: IsoDate, days: number): IsoDate {
  return fromDayNumber(dayNumber(date) + days);
}

/** A day that the month lacks becomes the 1st of the next. */
export function addMonths(date: IsoDate, months: number): IsoDate {
  const [year = 0, month = 1, day = 1] = date.split('-').map(Number);
  const sameDay = Date.UTC(year, month - 1 + months, day);
  return fromDayNumber(Math.min(sameDay, Date.UTC(year, month + months, 1)) / DAY_MS);
}

export function laterOf(a: IsoDate, b: IsoDate): IsoDate {
  return a > b ? a : b;
}

export function daysBetween(from: IsoDate, to: IsoDate): number {
  return dayNumber(to) - dayNumber(from);
}

export function isWeekend(date: IsoDate): boolean {
  return new Date(dayNumber(date) * DAY_MS).getUTCDay() % 6 === 0;
}

export function isoInstant(epochMs: number): Instant {
  return new Date(epochMs).toISOString();
}
