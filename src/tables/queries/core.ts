import type { Knex } from 'knex';
import type { z } from 'zod';
import { coreTrade } from '../../../projections/core/tables.js';
import { coreCustomer } from '../../../projections/reference/tables.js';
import type { IsoDate } from '../../domain/dates.js';
import type { Page, pageQuerySchema } from '../../runtime/paging.js';
import type { CustomerItem } from './items.js';
import { itemsOf, readPage, scan, type Ordering } from './paging.js';

const BY_CUSTOMER: Ordering = { columns: { customer_id: 'id' }, direction: 'asc' };

export async function customers(
  db: Knex,
  filter: z.output<typeof pageQuerySchema>,
): Promise<Page<CustomerItem>> {
  const all = scan(db, coreCustomer).select(coreCustomer.columns);
  return itemsOf(await readPage(db, [all], BY_CUSTOMER, filter), (row) => row);
}

export async function tradesPricedAt(db: Knex, productId: string, navDate: IsoDate): Promise<string[]> {
  const legs = scan(db, coreTrade, 'nav').where({ product_id: productId, nav_date: navDate });
  return [...new Set((await legs.orderBy('trade_id').pluck('group_id')) as string[])];
}
