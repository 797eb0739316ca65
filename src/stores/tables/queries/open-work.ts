import type { Knex } from 'knex';
import type { z } from 'zod';
import { risk } from '../../../../projections/risk/risk.js';
import { riskCheck, riskOrder } from '../../../../projections/risk/tables.js';
import {
  FAILED_CHECKS,
  PENDING_ORDERS,
  PLACED_ORDERS,
  TRANSFERS_IN_TRANSIT,
} from '../../../../projections/tallies.js';
import type { IsoDate } from '../../../domain/dates.js';
import type { Page, pageQuerySchema } from '../../../domain/paging.js';
import { rowsIn, wholeSet } from '../tallies/whole-set.js';
import type { dayFilter } from './filters.js';
import type {
  Counts,
  FailedRiskCheckItem,
  PendingOrderItem,
  StuckTransfer,
  TransferInTransitItem,
} from './items.js';
import { itemsOf, readPage, type Ordering } from './paging.js';
import { PendingOrders } from './pending-orders.js';

const AS_PLACED: Ordering = {
  columns: { trade_date: 'date', customer_id: 'id', revision: 'integer' },
  direction: 'asc',
};
const BY_GROUP: Ordering = { columns: { group_id: 'id' }, direction: 'asc' };

/** A transfer takes three appends, one straight after another. */
const STUCK_AFTER_MS = 60_000;
const MOST_STUCK_LISTED = 10;

const pending = (db: Knex): Knex.QueryBuilder => rowsIn(db, PENDING_ORDERS);
const failed = (db: Knex): Knex.QueryBuilder => rowsIn(db, FAILED_CHECKS);

export async function pendingOrders(db: Knex, through?: IsoDate): Promise<PendingOrders> {
  const orders = new PendingOrders();
  await wholeSet(db, risk, PENDING_ORDERS, {
    others: ['requested_qty', 'requested_amount'],
    onPage(rows) {
      const page = rows as unknown as PendingOrderItem[];
      orders.add(through === undefined ? page : page.filter(({ trade_date }) => trade_date <= through));
    },
  });
  return orders;
}

export async function transfersInTransit(db: Knex): Promise<TransferInTransitItem[]> {
  return (await wholeSet(db, risk, TRANSFERS_IN_TRANSIT)) as unknown as TransferInTransitItem[];
}

export async function ordersOfDay(
  db: Knex,
  { date, ...page }: z.output<typeof dayFilter>,
): Promise<Page<string>> {
  if (page.cursor === undefined) await wholeSet(db, risk, PLACED_ORDERS, { subset: { trade_date: date } });
  const orders = rowsIn(db, PLACED_ORDERS).select(...riskOrder.key, 'group_id');
  const { items, next } = await readPage(db, [orders], AS_PLACED, { ...page, from: date, to: date });
  return { items: items.map(({ group_id }) => String(group_id)), next };
}

export async function failedRiskChecks(
  db: Knex,
  filter: z.output<typeof pageQuerySchema>,
): Promise<Page<FailedRiskCheckItem>> {
  if (filter.cursor === undefined) await wholeSet(db, risk, FAILED_CHECKS);
  const page = await readPage(db, [failed(db).select(riskCheck.columns)], BY_GROUP, filter);
  return itemsOf(page, ({ status, ...item }) => item);
}

/** A pending order counts as overdue if its confirmation day is on or before the date. */
export async function counts(db: Knex, overdueThrough: IsoDate, now: number): Promise<Counts> {
  return {
    pending_orders: await count(pending(db)),
    overdue_orders: await count(pending(db).where('confirm_date', '<=', overdueThrough)),
    failed_risk_checks: await count(failed(db)),
    transfers_in_transit: await count(rowsIn(db, TRANSFERS_IN_TRANSIT)),
    stuck_transfers: await stuckTransfers(db, now),
  };
}

export async function stuckTransfers(db: Knex, now: number): Promise<StuckTransfer[]> {
  return rowsIn(db, TRANSFERS_IN_TRANSIT)
    .where('at', '<=', new Date(now - STUCK_AFTER_MS).toISOString())
    .orderBy(['at', 'group_id'])
    .limit(MOST_STUCK_LISTED)
    .select<StuckTransfer[]>(
      'group_id',
      'client_request_id',
      'product_id',
      'qty',
      'from_customer_id',
      'to_customer_id',
      'at as debited_at',
    );
}

export async function count(query: Knex.QueryBuilder): Promise<number> {
  const [{ total }] = (await query.count({ total: '*' })) as [{ total: number }];
  return total;
}
