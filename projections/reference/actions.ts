import type { CatalogEvent } from '../../src/domain/catalog/events.js';
import { decimal, padded } from '../../src/domain/decimal.js';
import type { DataOf } from '../../src/domain/decision.js';
import { flag, rowOf, type TableRow } from '../projection.js';
import { coreActionStep, coreProductIncome } from './tables.js';

const STATUS_AFTER = {
  ActionDeclared: 'declared',
  ActionWithdrawn: 'withdrawn',
  ActionRecorded: 'recorded',
  ActionFinished: 'finished',
} as const;

type ActionEvent = Extract<CatalogEvent, { type: keyof typeof STATUS_AFTER }>;

const FACTOR_PLACES = 9;

export function isActionEvent(event: CatalogEvent): event is ActionEvent {
  return Object.hasOwn(STATUS_AFTER, event.type);
}

/** Each step has a row of its own, since a withdrawal and a finish do not repeat the figures. */
export function actionStepRow({ type, data }: ActionEvent, version: number): TableRow {
  const action = 'action' in data ? data.action : undefined;
  const dividend = action?.kind === 'dividend' ? action : undefined;
  return rowOf(coreActionStep, {
    product_id: data.product_id,
    ex_date: 'action' in data ? data.action.ex_date : data.ex_date,
    version,
    status: STATUS_AFTER[type],
    kind: action?.kind ?? null,
    per_share: dividend ? padded(decimal(dividend.per_share), FACTOR_PLACES) : null,
    pay_date: dividend?.pay_date ?? null,
    ratio: action?.kind === 'split' ? padded(decimal(action.ratio), FACTOR_PLACES) : null,
    nav: type === 'ActionRecorded' ? data.terms.nav : null,
  });
}

export function incomeRows({ product_id, rows }: DataOf<CatalogEvent, 'IncomePublished'>): TableRow[] {
  return rows.map(({ date, income_per_10000, from, compounds }) =>
    rowOf(coreProductIncome, {
      product_id,
      date,
      income_per_10000,
      from_date: from,
      compounds: flag(compounds),
    }),
  );
}
