import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { productOf } from '../../domain/catalog/catalog.js';
import { idField, parse } from '../../domain/fields.js';
import { MINUTE_MS, type IsoDate } from '../../domain/dates.js';
import { decodeCursor, encodeCursor } from '../../domain/paging.js';
import { hangsOnEarlyLots, sumIn } from '../../domain/views/period-sums.js';
import type { Control } from '../../ledger/background/job.js';
import type { LedgerServices } from '../../ledger/services.js';
import { endOf } from '../audit/questions/each-decision.js';
import { fromTables } from '../audit/questions/sums.js';
import type { Source } from '../audit/schemas.js';
import { HolderList, itemsIn, type Holders } from './holders.js';
import { logHolders } from './log-holders.js';
import { registerQuerySchema, type Register, type RegisterQuery } from './schemas.js';

const KEPT_REGISTERS = 4;
const KEPT_MS = 5 * MINUTE_MS;

const fundSchema = z.object({ product_id: idField });

type RegisterPages = (productId: string, query: RegisterQuery, control: Control) => Promise<Register>;

/**
 * A register is kept while its pages are being read. A cursor names the log position that the first page read to, so a
 * node that does not have it makes the same one again, whatever has been traded since.
 */
export function createRegisters(services: LedgerServices): RegisterPages {
  const { core, log } = services;
  const kept = new LRUCache<string, Holders>({
    max: KEPT_REGISTERS,
    ttl: KEPT_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
  });

  return async (productId, query, control) => {
    const { as_of = null, cursor, limit, source } = parse(registerQuerySchema, query);
    const { product_id } = parse(fundSchema, { product_id: productId });
    productOf(await core.catalog(), product_id);
    const end = await endOf(log);
    const placeSchema = z.tuple([
      z.literal(product_id),
      z.literal(as_of),
      z.int().min(0).max(end),
      z.int().min(0),
    ]);
    const [, , position, start = 0] = decodeCursor(cursor, placeSchema) ?? [];

    const keyAt = (at: number): string => `${product_id} ${as_of} ${source} ${at}`;
    const holders =
      (position === undefined ? undefined : kept.get(keyAt(position))) ??
      (await tableHolders(services, product_id, as_of, source, position)) ??
      (await services.background.run(
        logHolders,
        services,
        { productId: product_id, asOf: as_of, position: position ?? end },
        control,
      ));
    const isLast = start + limit >= holders.totals.holding_count;
    if (!isLast) kept.set(keyAt(holders.position), holders);
    return {
      product_id,
      as_of,
      ...structuredClone(holders.totals),
      items: itemsIn(holders, start, limit),
      next: isLast ? null : encodeCursor([product_id, as_of, holders.position, start + limit]),
    };
  };
}

/** Gives nothing unless the tables are sure to give what the log would, at the position if one is asked for. */
async function tableHolders(
  services: LedgerServices,
  productId: string,
  asOf: IsoDate | null,
  source: Source,
  position: number | undefined,
): Promise<Holders | undefined> {
  const list = new HolderList();
  const sums = await fromTables(services, source, () =>
    services.tables.holdingsAsOf(productId, asOf, list.add),
  );
  if (!sums || hangsOnEarlyLots(sums) || sums.position !== (position ?? sums.position)) return undefined;
  return list.finish(sums.position, -sumIn(productId, sums.before, sums.within).transferred_qty);
}
