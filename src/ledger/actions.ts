import { z } from 'zod';
import { declarationOf, type Action } from '../domain/catalog/action-list.js';
import { payDateOf, withdrawalEvents } from '../domain/catalog/actions.js';
import { productOf, type Catalog, type Product } from '../domain/catalog/catalog.js';
import { rowsBetween } from '../domain/catalog/income-rows.js';
import { isLedgerError } from '../domain/errors.js';
import { dateField, idField, parse } from '../domain/fields.js';
import { decodeCursor, pageOf, type Page } from '../domain/paging.js';
import { callerOf, type Caller } from './caller.js';
import type { LedgerCore } from './core.js';
import { navsQuerySchema } from './products.js';

const text = z.string();

export const actionViewSchema = z.object({
  product_id: text,
  kind: z.enum(['dividend', 'split']),
  ex_date: text,
  /** Only one that is `declared` can be changed or withdrawn. A `recorded` one has not reached every holding yet. */
  status: z.enum(['declared', 'recorded', 'finished']),
  per_share: text.nullable(),
  /** Null too while the calendar does not reach it. */
  pay_date: text.nullable(),
  ratio: text.nullable(),
  nav: text.nullable(),
});

export const incomeViewSchema = z.object({
  date: text,
  income_per_10000: text,
  /** The first day that it covers. Null for a row before `income_from`. */
  from: text.nullable(),
});

export const withdrawalSchema = z.strictObject({ product_id: idField, ex_date: dateField });

export type ActionView = z.output<typeof actionViewSchema>;
export type IncomeView = z.output<typeof incomeViewSchema>;

type DatedQuery = z.input<typeof navsQuerySchema>;

export interface Actions {
  /** A fund's dividends and splits, newest first. */
  actions(productId: string, query?: DatedQuery): Promise<Page<ActionView>>;
  /** Withdraws a dividend or a split that no run has recorded. It tells whether there was one. */
  withdrawAction(
    request: z.input<typeof withdrawalSchema>,
    caller?: Partial<Caller>,
  ): Promise<{ withdrawn: boolean }>;
  /** A money fund's published income, newest first. */
  income(productId: string, query?: DatedQuery): Promise<Page<IncomeView>>;
}

export function createActions(core: LedgerCore): Actions {
  async function newestFirst<Item>(
    productId: string,
    query: DatedQuery,
    itemsOf: (product: Product, catalog: Catalog) => Item[],
    dateOf: (item: Item) => string,
  ): Promise<Page<Item>> {
    const { cursor, limit, from = '0', to = '9' } = parse(navsQuerySchema, query);
    const before = decodeCursor(cursor, z.string()) ?? '9';
    const catalog = await core.catalog();
    const { product_id } = parse(withdrawalSchema.pick({ product_id: true }), { product_id: productId });
    const wanted = itemsOf(productOf(catalog, product_id), catalog).filter(
      (item) => dateOf(item) >= from && dateOf(item) <= to && dateOf(item) < before,
    );
    return pageOf(wanted.reverse(), limit, dateOf);
  }

  return {
    actions: (productId, query = {}) =>
      newestFirst(
        productId,
        query,
        ({ id, actions }, catalog) => actions.map((each) => actionView(id, each, catalog)),
        ({ ex_date }) => ex_date,
      ),
    async withdrawAction(request, caller) {
      const { product_id, ex_date } = parse(withdrawalSchema, request);
      const events = await core.changeCatalog(callerOf(caller), (catalog) =>
        withdrawalEvents(catalog, product_id, ex_date),
      );
      return { withdrawn: events.length > 0 };
    },
    income: (productId, query = {}) =>
      newestFirst(
        productId,
        query,
        ({ income }) => Array.from(rowsBetween(income, '', '9'), ({ compounds, ...row }) => row),
        ({ date }) => date,
      ),
  };
}

export function actionView(product_id: string, action: Action, catalog: Catalog): ActionView {
  const { terms, isFinished } = action;
  const status = isFinished ? 'finished' : terms ? 'recorded' : 'declared';
  const view = {
    product_id,
    per_share: null,
    ratio: null,
    ...declarationOf(action),
    status,
    nav: terms?.nav ?? null,
  } as const;
  try {
    return { ...view, pay_date: action.kind === 'dividend' ? payDateOf(action, catalog) : null };
  } catch (error) {
    if (isLedgerError(error, 'CALENDAR_NOT_COVERED')) return { ...view, pay_date: null };
    throw error;
  }
}
