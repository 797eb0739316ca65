import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import type { CatalogView } from '../domain/catalog/catalog.js';
import type { DatedNav, HolderType } from '../domain/catalog/events.js';
import { navOnOrBefore } from '../domain/catalog/nav-history.js';
import { addDays, startOf, type IsoDate } from '../domain/dates.js';
import { dateField, distributorIdField, parse } from '../domain/fields.js';
import { decodeCursor, pageFields, pageOf, type Page } from '../domain/paging.js';
import { PositionsAsOf } from '../domain/views/as-of.js';
import {
  heldPositions,
  holdingViews,
  lotViews,
  type HoldingView,
  type LotView,
  type Positions,
} from '../domain/views/holdings.js';
import type { Abortable } from '../process/abortable.js';
import type { LedgerCore } from './core.js';
import { inspectCustomer } from './customers.js';
import { readAccount } from './history.js';

export const holdingsQuerySchema = z.strictObject({ ...pageFields, as_of: dateField.optional() });
export type HoldingsQuery = z.input<typeof holdingsQuerySchema>;

export interface Holdings {
  /** Valued at the latest NAVs, or with `as_of` at the NAVs of that date. */
  holdings(customerId: string, query?: HoldingsQuery, options?: Abortable): Promise<Page<HoldingView>>;
  /** By product, and in the order in which they would be redeemed. */
  lots(customerId: string, query?: HoldingsQuery, options?: Abortable): Promise<Page<LotView>>;
}

const RECENT_VIEWS = 4;

const lotPlaceSchema = z.object({
  product_id: z.string(),
  distributor_id: distributorIdField,
  confirmed_at: z.string(),
  lot_id: z.string(),
});

export function createHoldings(core: LedgerCore): Holdings {
  // Or else each page of a long list would fold the whole stream again.
  const recentViews = new LRUCache<string, Positions>({ max: RECENT_VIEWS });

  async function withPositions<Value>(
    customerId: string,
    asOf: IsoDate | undefined,
    { signal }: Abortable,
    look: (positions: Positions, catalog: CatalogView, at: number, holderType?: HolderType) => Value,
  ): Promise<Value> {
    if (asOf === undefined)
      return inspectCustomer(core, customerId, ({ portfolio, customer }, { catalog, now }) =>
        look(portfolio.positions, catalog, now, customer?.holder_type),
      );
    const [revision, holderType] = await inspectCustomer(
      core,
      customerId,
      ({ customer }, context) => [context.revision, customer?.holder_type] as const,
    );
    const key = `${customerId} ${asOf} ${revision}`;
    const positions = recentViews.get(key) ?? (await positionsAsOf(customerId, asOf, signal));
    recentViews.set(key, positions);
    return look(positions, await core.catalog(), startOf(asOf), holderType);
  }

  async function positionsAsOf(customerId: string, date: IsoDate, signal?: AbortSignal): Promise<Positions> {
    // The account's load, which came before, is shared with other callers and is never cut short.
    signal?.throwIfAborted();
    const tally = new PositionsAsOf(date);
    for await (const decision of readAccount(core.log, customerId)) {
      signal?.throwIfAborted();
      tally.add(decision);
    }
    return tally.positions();
  }

  async function valuedAsOf(
    positions: Positions,
    catalog: CatalogView,
    date: IsoDate,
  ): Promise<HoldingView[]> {
    const prices = new Map<string, DatedNav | undefined>();
    for (const { productId } of heldPositions(positions)) {
      prices.set(productId, await core.inspectNavs(productId, (history) => navOnOrBefore(history, date)));
    }
    return holdingViews(positions, catalog, startOf(addDays(date, 1)) - 1, (productId) =>
      prices.get(productId),
    );
  }

  return {
    async holdings(customerId, query = {}, options = {}) {
      const { as_of, cursor, limit } = parse(holdingsQuerySchema, query);
      const after = decodeCursor(cursor, z.string()) ?? '';
      const views = await withPositions(customerId, as_of, options, (positions, catalog, at) =>
        as_of === undefined ? holdingViews(positions, catalog, at) : valuedAsOf(positions, catalog, as_of),
      );
      return pageOf(
        views.filter(({ product_id }) => product_id > after),
        limit,
        ({ product_id }) => product_id,
      );
    },
    async lots(customerId, query = {}, options = {}) {
      const { as_of, cursor, limit } = parse(holdingsQuerySchema, query);
      const after = decodeCursor(cursor, lotPlaceSchema);
      return withPositions(customerId, as_of, options, (positions, catalog, at, holderType) =>
        pageOf(lotViews(positions, catalog, at, holderType, after), limit, (lot) =>
          lotPlaceSchema.parse(lot),
        ),
      );
    },
  };
}
