import type { Product } from '../../domain/catalog/catalog.js';
import type { CatalogEvent } from '../../domain/catalog/events.js';
import { lastRow } from '../../domain/catalog/income-rows.js';
import { incomeFrom, PAR } from '../../domain/catalog/income.js';
import type { IsoDate } from '../../domain/dates.js';
import { validationFailed } from '../../domain/errors.js';
import { rowRefused } from './refusals.js';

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
      throw rowRefused('product_type', 'must stay money, since the fund accrues income', { effective_from });
  }
  const before = product ? incomeFrom(product) : null;
  const newest = versions.findLast(({ is_newest }) => is_newest);
  const start = newest ? newest.terms.income_from : before;
  const objection =
    versions.length > 0 && asked.length > 0 && !asked.some((date) => date === start)
      ? 'would have no effect, since the fund has later terms. Give it in a row for the newest terms'
      : product && start !== before && objectionToStart(product, start, force);
  if (objection) throw validationFailed({ field: 'income_from', message: objection });
}

function objectionToStart(product: Product, start: IsoDate | null, force: boolean): string | undefined {
  const { income, actions, latestNav, fixedThrough } = product;
  const before = incomeFrom(product);
  if (start === null) return `must stay ${before}, since the fund accrues income. Give it in this row too`;
  const published = lastRow(income)?.date ?? '';
  if (before !== null && (published >= before || published >= start))
    return `cannot change from ${before}, since income is published through ${published}`;
  const open = actions.find(({ isFinished }) => !isFinished);
  if (open)
    return `cannot be set while the ${open.kind} of ${open.ex_date} is not finished. Run it or withdraw it first`;
  if (latestNav && latestNav.nav !== PAR)
    return `needs a NAV of 1, and the fund's NAV of ${latestNav.nav_date} is ${latestNav.nav}`;
  if (start <= fixedThrough && !force)
    return `is on or before ${fixedThrough}, which is fixed. If the income since then is not in the books as adjustments already, use --force`;
  return undefined;
}
