import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { productOf } from '../../domain/catalog/catalog.js';
import { idField, parse } from '../../domain/fields.js';
import { MINUTE_MS } from '../../domain/dates.js';
import { decodeCursor, encodeCursor } from '../../domain/paging.js';
import type { LedgerCore } from '../../ledger/core.js';
import type { Progress } from '../audit/progress.js';
import { endOf } from '../audit/questions/each-posting.js';
import { readHolders, type Holders } from './holders.js';
import { registerQuerySchema, type Register, type RegisterQuery } from './schemas.js';

const KEPT_REGISTERS = 4;
const KEPT_MS = 5 * MINUTE_MS;

const fundSchema = z.object({ product_id: idField });

type RegisterPages = (productId: string, query: RegisterQuery, progress: Progress) => Promise<Register>;

/**
 * A register is kept while its pages are being read. A cursor names the log position that the first page read to, so a
 * node that does not have it makes the same one again, whatever has been traded since.
 */
export function createRegisters(core: LedgerCore): RegisterPages {
  const kept = new LRUCache<string, Holders>({
    max: KEPT_REGISTERS,
    ttl: KEPT_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
  });

  return async (productId, query, progress) => {
    const { as_of = null, cursor, limit } = parse(registerQuerySchema, query);
    const { product_id } = parse(fundSchema, { product_id: productId });
    productOf(await core.catalog(), product_id);
    const end = await endOf(core.log);
    const placeSchema = z.tuple([
      z.literal(product_id),
      z.literal(as_of),
      z.int().min(0).max(end),
      z.int().min(0),
    ]);
    const [, , position = end, start = 0] = decodeCursor(cursor, placeSchema) ?? [];

    const key = `${product_id} ${as_of} ${position}`;
    const holders = kept.get(key) ?? (await readHolders(core.log, product_id, as_of, position, progress));
    const isLast = start + limit >= holders.totals.holding_count;
    if (!isLast) kept.set(key, holders);
    return {
      product_id,
      as_of,
      ...structuredClone(holders.totals),
      items: holders.items(start, start + limit),
      next: isLast ? null : encodeCursor([product_id, as_of, position, start + limit]),
    };
  };
}
