import type { Message } from '../../messages/message.js';
import { addDays, dateOf, laterOf, type IsoDate } from '../dates.js';
import { fieldsRefused, LedgerError } from '../errors.js';
import type { Money, ProductId } from '../units.js';
import { isTradingDay } from './calendar.js';
import { productOf, type Catalog, type Product } from './catalog.js';
import type { CatalogEvent, IncomeRow } from './events.js';
import { termsAt } from './fund.js';
import { lastRow } from './income-rows.js';
import { liveMoment } from './versions.js';
import { say } from './wording.js';

/** The price of a share of a fund that accrues income. */
export const PAR = '1.0000';

export interface PublishedIncome {
  readonly date: IsoDate;
  readonly income_per_10000: Money;
}

/** The first day of a fund's income, as its newest terms have it. */
export function incomeFrom({ terms }: Product): IsoDate | null {
  return terms.at(-1)?.value.income_from ?? null;
}

export function accruesIncome(product: Product): boolean {
  return incomeFrom(product) !== null;
}

/** Whether its income starts on or before a date. */
export function accruesBy(product: Product, date: IsoDate): boolean {
  const start = incomeFrom(product);
  return start !== null && start <= date;
}

/**
 * The rows for an `IncomePublished`: those of `published`, which is in date order, that are new or corrected.
 * A refusal names its row in `details.date`.
 */
export function changedIncomeRows(
  catalog: Catalog,
  productId: ProductId,
  published: readonly PublishedIncome[],
  correct: boolean,
  now: number,
): IncomeRow[] {
  const product = productOf(catalog, productId);
  const start = incomeFrom(product);
  const compounds = termsAt(product, liveMoment(now)).income_compounds;
  let previous = lastRow(product.income)?.date ?? '';
  return published.flatMap(({ date, income_per_10000 }): IncomeRow[] => {
    const refuse = (field: string, message: Message): LedgerError =>
      fieldsRefused([{ field, message }], { date });
    if (start === null) throw refuse('product_id', say.noIncomeStart({ product_id: productId }));
    if (date > dateOf(now)) throw refuse('date', say.inFuture({ date }));
    const before = lastRow(product.income, date);
    const stored = before?.date === date ? before : undefined;
    if (stored?.income_per_10000 === income_per_10000) return [];
    if (stored && !correct)
      throw refuse(
        'income_per_10000',
        say.incomeDiffers({ given: income_per_10000, recorded: stored.income_per_10000, date }),
      );
    const coveredThrough = laterOf(product.carriedThrough, product.fixedThrough);
    if (stored?.from && stored.from <= coveredThrough)
      throw refuse('income_per_10000', say.incomeCovered({ date }));
    if (stored) return [{ ...stored, income_per_10000 }];
    if (date < start) return [{ date, income_per_10000, from: null, compounds }];
    if (date < previous) throw refuse('date', say.inLaterRow({ date }));
    const from = previous < start ? start : addDays(previous, 1);
    for (let day = from; from < date && day <= date; day = addDays(day, 1)) {
      if (isTradingDay(catalog, day)) throw refuse('date', say.rowCoversTradingDay({ from, to: date, day }));
    }
    previous = date;
    return [{ date, income_per_10000, from, compounds }];
  });
}

/** The same date again is the same carry, which a second run completes. */
export function carryEvents(catalog: Catalog, product_id: ProductId, date: IsoDate): CatalogEvent[] {
  const product = productOf(catalog, product_id);
  const refuse = (why: Message): LedgerError => new LedgerError('STATE_CONFLICT', why, { product_id });
  if (!accruesIncome(product)) throw refuse(say.accruesNone({ product_id }));
  if (date < product.carriedThrough)
    throw refuse(say.carriedAlready({ date: product.carriedThrough, product_id }));
  checkPublished(product, date);
  return date === product.carriedThrough ? [] : [{ type: 'CarryRecorded', data: { product_id, date } }];
}

/** Nothing if another run has said so, or a later carry has begun. */
export function carryFinishingEvents(catalog: Catalog, product_id: ProductId, date: IsoDate): CatalogEvent[] {
  const { carriedThrough, carryFinished } = productOf(catalog, product_id);
  return carriedThrough === date && carryFinished !== date
    ? [{ type: 'CarryFinished', data: { product_id, date } }]
    : [];
}

export function checkPublished({ id, income }: Product, date: IsoDate): void {
  if ((lastRow(income)?.date ?? '') >= date) return;
  throw new LedgerError('NAV_NOT_READY', say.noIncomeYet({ product_id: id, date }), {
    product_id: id,
    income_date: date,
  });
}
