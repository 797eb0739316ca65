import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { Knex } from 'knex';
import { core } from '../../../../projections/core/core.js';
import { coreDistributorHolding } from '../../../../projections/core/tables.js';
import type { Row } from '../../../../projections/projection.js';
import { fromCents, sharesText, ZERO } from '../../../domain/decimal.js';
import { sumIn } from '../../../domain/views/period-sums.js';
import { snapshotConfig } from '../sql/database.js';
import { misleading, pagesInOrder } from '../tallies/whole-set.js';
import { say } from '../wording.js';
import { CompressedPage } from './compressed-page.js';
import type { HoldingItem } from './items.js';
import { END_OF_TIME, readSums } from './sums.js';

const TABLE = coreDistributorHolding.name;

/** Runs one query on the core tables. */
type Read = <T>(query: (db: Knex) => Promise<T>) => Promise<T>;

/**
 * Rejects unless the fund's holdings add up to its shares. That cannot show the loss of an emptied holding, and
 * no tally can, since a decision does not say whether a holding is new or is filled again.
 */
export function holdingCount(db: Knex, product_id: string, onPage?: (rows: Row[]) => void): Promise<number> {
  return db.transaction(async (trx) => {
    const { before } = await readSums(trx, END_OF_TIME, [product_id]);
    const expected = fromCents(sumIn(product_id, before).qty);
    const holdings = trx(TABLE).where({ product_id }).select('customer_id', 'distributor_id', 'qty');
    let [count, shares] = [0, ZERO];
    for await (const page of pagesInOrder(trx, holdings, ['customer_id', 'distributor_id'])) {
      for (const row of page) shares = shares.plus(String(row.qty));
      count += page.length;
      if (page.length > 0) onPage?.(page);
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

/** All are read before the first page. Each later read would wait for the tables to follow what the caller stores. */
export async function* holdingsOf(read: Read, product_id: string): AsyncGenerator<HoldingItem[]> {
  const pages = await read(async (db) => {
    const found: CompressedPage<Row>[] = [];
    await holdingCount(db, product_id, (rows) =>
      found.push(new CompressedPage(rows.map(({ qty, ...key }) => key))),
    );
    return found;
  });
  for (const page of pages) {
    yield page.items() as unknown as HoldingItem[];
    await letOthersRun();
  }
}
