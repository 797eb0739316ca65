import type { Knex } from 'knex';
import type { z } from 'zod';
import { riskCheck, riskOrder } from '../../../projections/risk/tables.js';
import type { IsoDate } from '../../domain/dates.js';
import type { Page, pageQuerySchema } from '../../runtime/paging.js';
import type { dayFilter, pendingOrderFilter } from './filters.js';
import type { Counts, FailedRiskCheckItem, PendingOrderItem } from './items.js';
import { itemsOf, readPage, scan, type Ordering } from './paging.js';

const AS_PLACED: Ordering = {
  columns: { trade_date: 'date', customer_id: 'id', revision: 'integer' },
  direction: 'asc',
};
const BY_GROUP: Ordering = { columns: { group_id: 'id' }, direction: 'asc' };

const pending = (db: Knex): Knex.QueryBuilder => scan(db, riskOrder, 'status').where({ status: 'pending' });
const failed = (db: Knex): Knex.QueryBuilder => scan(db, riskCheck, 'status').where({ status: 'failed' });

export async function pendingOrders(
  db: Knex,
  filter: z.output<typeof pendingOrderFilter>,
): Promise<Page<PendingOrderItem>> {
  const page = await readPage(db, [pending(db).select(riskOrder.columns)], AS_PLACED, {
    ...filter,
    to: filter.through,
  });
  return itemsOf(page, ({ revision, status, error_code, ...item }) => item);
}

export async function ordersOfDay(
  db: Knex,
  { date, ...page }: z.output<typeof dayFilter>,
): Promise<Page<string>> {
  const orders = scan(db, riskOrder).select(...riskOrder.key, 'group_id');
  const { items, next } = await readPage(db, [orders], AS_PLACED, { ...page, from: date, to: date });
  return { items: items.map(({ group_id }) => String(group_id)), next };
}

export async function failedRiskChecks(
  db: Knex,
  filter: z.output<typeof pageQuerySchema>,
): Promise<Page<FailedRiskCheckItem>> {
  const page = await readPage(db, [failed(db).select(riskCheck.columns)], BY_GROUP, filter);
  return itemsOf(page, ({ status, ...item }) => item);
}

/** A pending order counts as overdue if its confirmation day is on or before the date. */
export async function counts(db: Knex, overdueThrough: IsoDate): Promise<Counts> {
  return {
    pending_orders: await count(pending(db)),
    overdue_orders: await count(pending(db).where('confirm_date', '<=', overdueThrough)),
    failed_risk_checks: await count(failed(db)),
  };
}

async function count(query: Knex.QueryBuilder): Promise<number> {
  const [{ total }] = (await query.count({ total: '*' })) as [{ total: number }];
  return total;
}
