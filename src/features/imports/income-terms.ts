import type { Product } from '../../domain/catalog/catalog.js';
import type { CatalogEvent } from '../../domain/catalog/events.js';
import { lastRow } from '../../domain/catalog/income-rows.js';
import { incomeFrom, PAR } from '../../domain/catalog/income.js';
import type { IsoDate } from '../../domain/dates.js';
import { validationFailed } from '../../domain/errors.js';
import { term } from '../../domain/wording.js';
import type { Message } from '../../messages/message.js';
import { rowRefused } from './refusals.js';
import { say } from './wording.js';

/** Refuses new terms under which a fund's income would be wrong. `asked` has the `income_from` of each of its rows. */
export function checkIncomeTerms(
  product: Product | undefined,
  events: readonly CatalogEvent[],
  asked: readonly IsoDate[],
  force: boolean,
): void {
  const versions = events.flatMap(({ type, data }) => (type === 'ProductTermsSet' ? [data] : []));
  for (const { terms, effective_from } of versions) {
    if (terms.income_from !== null && terms.product_type !== 'money')
      throw rowRefused('product_type', say.mustStayMoney(), { effective_from });
  }
  const before = product ? incomeFrom(product) : null;
  const newest = versions.findLast(({ is_newest }) => is_newest);
  const start = newest ? newest.terms.income_from : before;
  const objection =
    versions.length > 0 && asked.length > 0 && !asked.some((date) => date === start)
      ? say.laterTerms()
      : product && start !== before && objectionToStart(product, start, force);
  if (objection) throw validationFailed({ field: 'income_from', message: objection });
}

function objectionToStart(product: Product, start: IsoDate | null, force: boolean): Message | undefined {
  const { income, actions, latestNav, fixedThrough } = product;
  const before = incomeFrom(product);
  if (start === null) return say.incomeFromStays({ date: before });
  const published = lastRow(income)?.date ?? '';
  if (before !== null && (published >= before || published >= start))
    return say.incomePublished({ date: before, published });
  const open = actions.find(({ isFinished }) => !isFinished);
  if (open) return say.actionOpen({ kind: term[open.kind](), date: open.ex_date });
  if (latestNav && latestNav.nav !== PAR)
    return say.needsPar({ date: latestNav.nav_date, nav: latestNav.nav });
  if (start <= fixedThrough && !force) return say.incomeFromFixed({ date: fixedThrough });
  return undefined;
}
