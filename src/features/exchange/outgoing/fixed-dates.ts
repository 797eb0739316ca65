import type { Catalog } from '../../../domain/catalog/catalog.js';
import { addDays, laterOf, type IsoDate } from '../../../domain/dates.js';

/** Longer than any holiday. */
const LONGEST_GAP_DAYS = 20;

/**
 * The days on which any fund is fixed, newest first. Listing them reads every page of the catalog's history, so it
 * goes back by date instead, and lists them only to get over a long gap.
 */
export function* fixedDates({ products, fixedDays }: Catalog): Generator<IsoDate, undefined> {
  let date = [...products.values()].reduce((last, { fixedThrough }) => laterOf(last, fixedThrough), '');
  if (date === '') return;
  for (let gap = 0; gap < LONGEST_GAP_DAYS; date = addDays(date, -1)) {
    gap = fixedDays.has(date) ? 0 : gap + 1;
    if (gap === 0) yield date;
  }
  yield* fixedDays
    .keys()
    .filter((each) => each <= date)
    .reverse();
}
