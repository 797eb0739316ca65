import type { Product } from '../../domain/catalog/catalog.js';
import { incomeFrom } from '../../domain/catalog/income.js';
import { lastRow } from '../../domain/catalog/income-rows.js';
import { addDays, type IsoDate } from '../../domain/dates.js';
import type { Evening } from './schemas.js';

/** The ledger does not know a fund's contract. It takes a carry to be due once a month's income is all published. */
export function carriesOn(products: readonly Product[], date: IsoDate): Evening['carry'] {
  const funds = products.flatMap((product) => {
    const { id: product_id, income, carriedThrough, carryFinished = '' } = product;
    const start = incomeFrom(product);
    if (start === null || start > date) return [];
    const published = lastRow(income)?.date ?? start;
    const monthEnd = lastMonthEnd(published < date ? published : date);
    const is_finished = carryFinished === carriedThrough;
    const isNewMonth = income.length > 0 && monthEnd >= start && monthEnd > carriedThrough;
    const unfinished = !is_finished && carriedThrough <= date ? carriedThrough : null;
    const due_through = isNewMonth ? monthEnd : unfinished;
    return [{ product_id, carried_through: carriedThrough || null, is_finished, due_through }];
  });
  const isOwed = funds.some(({ due_through }) => due_through !== null);
  const wasCarried = funds.some(({ carried_through }) => carried_through !== null);
  return { state: isOwed ? 'owed' : wasCarried ? 'done' : 'none', funds };
}

/** On or before a date. */
function lastMonthEnd(date: IsoDate): IsoDate {
  return addDays(`${addDays(date, 1).slice(0, 8)}01`, -1);
}
