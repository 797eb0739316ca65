import { isDeepStrictEqual } from 'node:util';
import { declarationOf, isRecorded } from '../../../domain/catalog/action-list.js';
import { actionOn } from '../../../domain/catalog/actions.js';
import type { Product } from '../../../domain/catalog/catalog.js';
import type { CatalogEvent, IncomeRow } from '../../../domain/catalog/events.js';
import { lastRow } from '../../../domain/catalog/income-rows.js';
import { laterOf } from '../../../domain/dates.js';
import { term } from '../../../domain/wording.js';
import type { Message } from '../../../messages/message.js';
import { say } from './wording.js';

/** Why an event about a dividend, a split or income cannot follow from its fund as it stood, if it cannot. */
export function faultInActions({ type, data }: CatalogEvent, product: Product): Message | undefined {
  const { id, carriedThrough } = product;
  switch (type) {
    case 'ActionDeclared': {
      const run = product.actions.find((each) => isRecorded(each) && each.ex_date >= data.action.ex_date);
      return run && say.changesRun({ product_id: id, date: run.ex_date, kind: term[run.kind]() });
    }
    case 'ActionWithdrawn': {
      const action = actionOn(product, data.ex_date);
      return (
        action?.terms && say.withdrawsRun({ kind: term[action.kind](), product_id: id, date: data.ex_date })
      );
    }
    case 'ActionRecorded': {
      const { kind, ex_date } = data.action;
      const action = actionOn(product, ex_date);
      if (!action || !isDeepStrictEqual(declarationOf(action), data.action))
        return say.notDeclared({ kind: term[kind](), product_id: id, date: ex_date });
      const isChanged = isRecorded(action) && !isDeepStrictEqual(action.terms, data.terms);
      return isChanged ? say.changesTerms({ kind: term[kind](), product_id: id, date: ex_date }) : undefined;
    }
    case 'ActionFinished':
      return actionOn(product, data.ex_date)?.terms
        ? undefined
        : say.finishesUnrun({ product_id: id, date: data.ex_date });
    case 'IncomePublished': {
      const row = data.rows.find((each) => isCovered(each, product));
      return row && say.changesIncome({ product_id: id, date: row.date });
    }
    case 'CarryRecorded':
      if (data.date <= carriedThrough) return say.carriesBack({ product_id: id, date: carriedThrough });
      return (lastRow(product.income)?.date ?? '') < data.date
        ? say.carriesUnpublished({ product_id: id, date: data.date })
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
