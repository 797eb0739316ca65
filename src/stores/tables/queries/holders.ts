import { setImmediate as yieldToTimers } from 'node:timers/promises';
import type { Knex } from 'knex';
import { core } from '../../../../projections/core/core.js';
import { coreDistributorHolding } from '../../../../projections/core/tables.js';
import { fromCents, sharesText, ZERO } from '../../../domain/decimal.js';
import { sumIn } from '../../../domain/views/period-sums.js';
import { snapshotConfig } from '../sql/database.js';
import { whereBeyond } from '../sql/where-beyond.js';
import { misleading, pagesInOrder } from '../tallies/whole-set.js';
import { say } from '../wording.js';
import type { HoldingItem } from './items.js';
import { END_OF_TIME, readSums } from './sums.js';

const PAGE_HOLDINGS = 5000;
const TABLE = coreDistributorHolding.name;

/** Runs one query on the core tables. */
type Read = <T>(query: (db: Knex) => Promise<T>) => Promise<T>;

/**
 * Rejects unless the fund's holdings add up to its shares. That cannot show the loss of an emptied holding, and
 * no tally can, since a decision does not say whether a holding is new or is filled again.
 */
export function holdingCount(db: Knex, product_id: string): Promise<number> {
  return db.transaction(async (trx) => {
    const { before } = await readSums(trx, END_OF_TIME, [product_id]);
    const expected = fromCents(sumIn(product_id, before).qty);
    const holdings = trx(TABLE).where({ product_id }).select('customer_id', 'distributor_id', 'qty');
    let [count, shares] = [0, ZERO];
    for await (const page of pagesInOrder(trx, holdings, ['customer_id', 'distributor_id'])) {
      for (const row of page) {
        count++;
        shares = shares.plus(String(row.qty));
      }
    }
    if (shares.eq(expected)) return count;
    const difference = say.otherShares({
      found: sharesText(shares),
      product_id,
      expected: sharesText(expected),
      table: TABLE,
    });
    throw misleading(core, difference);
  }, snapshotConfig(db));
}

/** The holdings are checked before the first page, because the caller is likely to change them as it goes. */
export async function* holdingsOf(read: Read, product_id: string): AsyncGenerator<HoldingItem[]> {
  const expected = await read((db) => holdingCount(db, product_id));
  let found = 0;
  for (let page: HoldingItem[] | undefined; !page || page.length === PAGE_HOLDINGS; await yieldToTimers()) {
    const last = page?.at(-1);
    page = await read((db) => holdingsAfter(db, product_id, last));
    found += page.length;
    if (page.length > 0) yield page;
  }
  if (found < expected)
    throw misleading(core, say.fewerHoldings({ table: TABLE, found, expected, product_id }));
}

async function holdingsAfter(
  db: Knex,
  product_id: string,
  last: HoldingItem | undefined,
): Promise<HoldingItem[]> {
  const order = ['customer_id', 'distributor_id'];
  const query = db(TABLE).where({ product_id }).select(order).orderBy(order).limit(PAGE_HOLDINGS);
  if (last) whereBeyond(db, query, order, '>', [last.customer_id, last.distributor_id]);
  return (await query) as HoldingItem[];
}
