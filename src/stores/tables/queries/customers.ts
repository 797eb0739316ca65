import type { Knex } from 'knex';
import { z } from 'zod';
import { coreCustomer, coreCustomerTerm } from '../../../../projections/reference/tables.js';
import { decodeCursor, pageOf, type Page } from '../../../domain/paging.js';
import { keptPartOf, searchForm, termsOf } from '../../../domain/search-terms.js';
import { readRows } from '../sql/read-rows.js';
import { whereBeyond } from '../sql/where-beyond.js';
import type { customerFilter } from './filters.js';
import type { CustomerItem } from './items.js';
import { itemsOf, readPage, scan, type Ordering } from './paging.js';

type Filter = z.output<typeof customerFilter>;
type Position = [term: string, customerId: string];

const BY_CUSTOMER: Ordering = { columns: { customer_id: 'id' }, direction: 'asc' };
const LAST_CHARACTER = '\u{10FFFF}';
const TERMS_AT_A_TIME = 250;
const positionSchema = z.tuple([z.string(), z.string()]);

export async function customers(db: Knex, filter: Filter): Promise<Page<CustomerItem>> {
  if (filter.search !== undefined) return search(db, searchForm(filter.search), filter);
  const all = scan(db, coreCustomer).select(coreCustomer.columns);
  return itemsOf(await readPage(db, [all], BY_CUSTOMER, filter), (row) => row);
}

/** In the order of the terms, so that what ends with the search comes before what goes on. */
async function search(db: Knex, sought: string, { cursor, limit }: Filter): Promise<Page<CustomerItem>> {
  const found: { at: Position; customer: CustomerItem }[] = [];
  let after = decodeCursor(cursor, positionSchema);
  while (sought !== '' && found.length <= limit) {
    const positions = await termsAfter(db, keptPartOf(sought), after);
    const keys = positions.map(([, customer_id]) => ({ customer_id }));
    const rows = (await readRows(db, coreCustomer, keys)) as unknown as CustomerItem[];
    const byId = new Map(rows.map((row) => [row.customer_id, row]));
    for (const at of positions) {
      const customer = byId.get(at[1]);
      if (customer && isFoundBy(customer, sought, at[0])) found.push({ at, customer });
    }
    if (positions.length < TERMS_AT_A_TIME) break;
    after = positions.at(-1);
  }
  const { items, next } = pageOf(found, limit, ({ at }) => at);
  return { items: items.map(({ customer }) => customer), next };
}

async function termsAfter(db: Knex, start: string, after: Position | undefined): Promise<Position[]> {
  const order = [...coreCustomerTerm.key];
  const query = scan(db, coreCustomerTerm).where('term', '<', start + LAST_CHARACTER);
  if (after?.[0].startsWith(start)) whereBeyond(db, query, order, '>', after);
  else query.where('term', '>=', start);
  const rows = (await query.select(order).orderBy(order).limit(TERMS_AT_A_TIME)) as Record<string, string>[];
  return rows.map(({ term = '', customer_id = '' }) => [term, customer_id]);
}

/** The table keeps the terms of former names, and a name may match twice. Only its first present term counts. */
function isFoundBy({ customer_id, name }: CustomerItem, sought: string, term: string): boolean {
  const first = termsOf(customer_id, name).find((each) => each.startsWith(sought));
  return first !== undefined && keptPartOf(first) === term;
}
