import { weekdaysOf, yearOf } from '../../src/domain/catalog/calendar.js';

/** The whole years of these dates, with the market closed on them alone. */
export function yearsClosedOn(closures: readonly string[]) {
  const weekdays = [...new Set(closures.map(yearOf))].flatMap(weekdaysOf);
  return new Map(weekdays.map((date) => [date, !closures.includes(date)]));
}
