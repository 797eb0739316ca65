import type { Knex } from 'knex';
import { core } from '../../../../projections/core/core.js';
import { reference } from '../../../../projections/reference/reference.js';
import { coreCustomer, coreProduct } from '../../../../projections/reference/tables.js';
import { CUSTOMERS, PRICED_TRADES } from '../../../../projections/tallies.js';
import type { IsoDate } from '../../../domain/dates.js';
import { accountStream, navStream, streamKind, subjectOf } from '../../../domain/streams.js';
import { readRows } from '../sql/read-rows.js';
import { wholeSet } from '../tallies/whole-set.js';
import type { CustomerName } from './items.js';

export async function customerNames(db: Knex): Promise<CustomerName[]> {
  return (await wholeSet(db, reference, CUSTOMERS, { others: ['name'] })) as CustomerName[];
}

export async function tradesPricedAt(db: Knex, productId: string, navDate: IsoDate): Promise<string[]> {
  const subset = { product_id: productId, nav_date: navDate };
  const legs = await wholeSet(db, core, PRICED_TRADES, { subset });
  return [...new Set(legs.map(({ group_id }) => String(group_id)))];
}

/** Those of some account and NAV streams whose customer or fund the ledger does not have. */
export async function unknownStreams(db: Knex, streams: readonly string[]): Promise<string[]> {
  const keys = streams.map(subjectOf).map((id) => ({ customer_id: id, product_id: id }));
  const known = new Set([
    ...(await readRows(db, coreCustomer, keys)).map((row) => accountStream(String(row.customer_id))),
    ...(await readRows(db, coreProduct, keys)).map((row) => navStream(String(row.product_id))),
  ]);
  return streams.filter(
    (stream) => !known.has(stream) && ['account', 'nav'].includes(streamKind(stream) ?? ''),
  );
}
