// A day is a count of days since 1970 in Shanghai.

export const HOUR = 3_600_000;

export const dayAt = (time: number) => Math.floor((time + 8 * HOUR) / (24 * HOUR));
export const timeOn = (day: number, hour: number) => (day * 24 + hour - 8) * HOUR;
export const cutOff = (day: number) => timeOn(day, 15);
export const dayOf = (date: string) => dayAt(Date.parse(date));
export const dateOf = (day: number) => new Date(day * 24 * HOUR).toISOString().slice(0, 10);

export interface Calendar {
  /** The weekdays on which the market is closed. */
  readonly closures: readonly number[];
}

export function tradingDayFrom(calendar: Calendar, day: number): number {
  // Day 0 was a Thursday.
  const isClosed = day % 7 === 2 || day % 7 === 3 || calendar.closures.includes(day);
  return isClosed ? tradingDayFrom(calendar, day + 1) : day;
}

/** A day that the month lacks becomes the 1st of the next. */
export function monthsAfter(day: number, months: number) {
  const [year, month, dayOfMonth] = dateOf(day).split('-').map(Number) as [number, number, number];
  return dayAt(Math.min(Date.UTC(year, month - 1 + months, dayOfMonth), Date.UTC(year, month + months, 1)));
}
