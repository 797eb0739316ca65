import { setImmediate as yieldToTimers } from 'node:timers/promises';
import type { Knex } from 'knex';
import { core } from '../../../../projections/core/core.js';
import { coreDistributorHolding } from '../../../../projections/core/tables.js';
import type { Row } from '../../../../projections/projection.js';
import { sharesText, ZERO } from '../../../domain/decimal.js';
import { snapshotConfig } from '../sql/database.js';
import { misleading, pagesInOrder } from '../tallies/whole-set.js';
import { totalShares } from './outstanding.js';

const PAGE_HOLDERS = 5000;
const TABLE = coreDistributorHolding.name;

/** Runs one query on the core tables. */
type Read = <T>(query: (db: Knex) => Promise<T>) => Promise<T>;

/**
 * Rejects unless the fund's holdings add up to its shares. That cannot show the loss of an emptied holding, and
 * no tally can, since a decision does not say whether a holding is new or is filled again.
 */
export function holderCount(db: Knex, product_id: string): Promise<number> {
  return db.transaction(async (trx) => {
    const expected = await totalShares(trx, product_id);
    const holdings = trx(TABLE).where({ product_id }).select('customer_id', 'distributor_id', 'qty');
    let [holders, shares] = [0, ZERO];
    let previous: Row | undefined;
    for await (const page of pagesInOrder(trx, holdings, ['customer_id', 'distributor_id'])) {
      for (const row of page) {
        if (row.customer_id !== previous?.customer_id) holders++;
        shares = shares.plus(String(row.qty));
        previous = row;
      }
    }
    if (shares.eq(expected)) return holders;
    const figures = `${sharesText(shares)} shares of ${product_id}, and the log has ${sharesText(expected)}`;
    throw misleading(core, `${TABLE} has ${figures}`);
  }, snapshotConfig(db));
}

/** The holdings are checked before the first page, because the caller is likely to change them as it goes. */
export async function* holdersOf(read: Read, product_id: string): AsyncGenerator<string[]> {
  const expected = await read((db) => holderCount(db, product_id));
  let found = 0;
  for (let after: string | undefined = ''; after !== undefined; await yieldToTimers()) {
    const from: string = after;
    const ids = await read((db) => customersAfter(db, product_id, from));
    after = ids.length === PAGE_HOLDERS ? ids.at(-1) : undefined;
    const holders = [...new Set(ids)];
    found += holders.length;
    if (holders.length > 0) yield holders;
  }
  if (found < expected)
    throw misleading(core, `${TABLE} has ${found} of the ${expected} holders of ${product_id}`);
}

/** A customer comes once for each of their distributors. */
function customersAfter(db: Knex, product_id: string, after: string): Promise<string[]> {
  return db(TABLE)
    .where({ product_id })
    .where('customer_id', '>', after)
    .orderBy('customer_id')
    .limit(PAGE_HOLDERS)
    .pluck<string[]>('customer_id');
}
