import { isDeepStrictEqual } from 'node:util';
import { declarationOf, isRecorded } from '../../../domain/catalog/action-list.js';
import { actionOn } from '../../../domain/catalog/actions.js';
import type { Product } from '../../../domain/catalog/catalog.js';
import type { CatalogEvent, IncomeRow } from '../../../domain/catalog/events.js';
import { lastRow } from '../../../domain/catalog/income-rows.js';
import { laterOf } from '../../../domain/dates.js';

/** Why an event about a dividend, a split or income cannot follow from its fund as it stood, if it cannot. */
export function faultInActions({ type, data }: CatalogEvent, product: Product): string | undefined {
  const { id, carriedThrough } = product;
  switch (type) {
    case 'ActionDeclared': {
      const run = product.actions.find((each) => isRecorded(each) && each.ex_date >= data.action.ex_date);
      return run && `changes ${id} up to ${run.ex_date}, whose ${run.kind} has been run`;
    }
    case 'ActionWithdrawn': {
      const action = actionOn(product, data.ex_date);
      return action?.terms && `withdraws the ${action.kind} of ${id} on ${data.ex_date}, which has been run`;
    }
    case 'ActionRecorded': {
      const { kind, ex_date } = data.action;
      const action = actionOn(product, ex_date);
      if (!action || !isDeepStrictEqual(declarationOf(action), data.action))
        return `is not the ${kind} that ${id} declared for ${ex_date}`;
      const isChanged = isRecorded(action) && !isDeepStrictEqual(action.terms, data.terms);
      return isChanged
        ? `changes the terms of the ${kind} of ${id} on ${ex_date}, which has been run`
        : undefined;
    }
    case 'ActionFinished':
      return actionOn(product, data.ex_date)?.terms
        ? undefined
        : `finishes what no run has recorded for ${id} on ${data.ex_date}`;
    case 'IncomePublished': {
      const row = data.rows.find((each) => isCovered(each, product));
      return row && `changes the income of ${id} for ${row.date}, which a carry or a fixed day covers`;
    }
    case 'CarryRecorded':
      if (data.date <= carriedThrough) return `takes ${id} back from its carry through ${carriedThrough}`;
      return (lastRow(product.income)?.date ?? '') < data.date
        ? `carries ${id} through ${data.date}, whose income is not published`
        : undefined;
    default:
      return undefined;
  }
}

/** A day may be fixed before its income is published, but not carried. */
function isCovered({ date, from }: IncomeRow, { income, carriedThrough, fixedThrough }: Product): boolean {
  const stored = lastRow(income, date);
  if (stored?.date === date && stored.from !== null)
    return stored.from <= laterOf(carriedThrough, fixedThrough);
  return from !== null && from <= carriedThrough;
}
