import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { actionDue } from '../domain/account/actions-due.js';
import { LONGEST_CLOSURE_DAYS } from '../domain/account/timing.js';
import { productOf } from '../domain/catalog/catalog.js';
import type { DatedNav } from '../domain/catalog/events.js';
import { navOnOrBefore } from '../domain/catalog/nav-history.js';
import { addDays, startOf, type IsoDate } from '../domain/dates.js';
import { dateField, distributorIdField, parse } from '../domain/fields.js';
import { chosenMethod } from '../domain/kinds/dividend/decide.js';
import { decodeCursor, pageFields, pageOf, type Page } from '../domain/paging.js';
import { PositionsAsOf } from '../domain/views/as-of.js';
import {
  holdingViews,
  lotViews,
  type HoldingView,
  type LotView,
  type Positions,
  type Standing,
} from '../domain/views/holdings.js';
import type { Detail } from '../domain/views/saved-positions.js';
import { standingsOf } from '../domain/views/standings.js';
import type { Abortable } from '../process/abortable.js';
import { inspectCustomer } from './customers.js';
import type { LedgerServices } from './services.js';

export const holdingsQuerySchema = z.strictObject({ ...pageFields, as_of: dateField.optional() });
export type HoldingsQuery = z.input<typeof holdingsQuerySchema>;

export interface Holdings {
  /** Valued at the latest NAVs, or with `as_of` at the NAVs of that date. */
  holdings(customerId: string, query?: HoldingsQuery, options?: Abortable): Promise<Page<HoldingView>>;
  /** By product, and in the order in which they would be redeemed. */
  lots(customerId: string, query?: HoldingsQuery, options?: Abortable): Promise<Page<LotView>>;
}

interface PastView {
  readonly tally: PositionsAsOf;
  readonly positions: Positions;
}

const RECENT_VIEWS = 4;

const lotPlaceSchema = z.object({
  product_id: z.string(),
  distributor_id: distributorIdField,
  confirmed_at: z.string(),
  lot_id: z.string(),
});

export function createHoldings({ core, bookmarks }: LedgerServices): Holdings {
  // Or else each page of a long list would make the view again.
  const recentViews = new LRUCache<string, PastView>({ max: RECENT_VIEWS });

  async function viewAsOf(
    customerId: string,
    date: IsoDate,
    detail: Detail,
    options: Abortable,
  ): Promise<PastView> {
    const account = await bookmarks.outlineOf(customerId);
    const key = `${customerId} ${date} ${detail} ${account.revision} ${account.accruing.join()}`;
    const recent = recentViews.get(key);
    if (recent) return recent;
    // An order settles the income of the closed days after it, and what moves on those days changes that income.
    const through = account.accruing.length > 0 ? addDays(date, LONGEST_CLOSURE_DAYS) : date;
    const { saved, decisions } = await bookmarks.excerptOf(
      account,
      detail,
      { after: date, through },
      options,
    );
    const tally = new PositionsAsOf(date, new Set(account.accruing), saved ? detail : 'lots', saved);
    for await (const decision of decisions) tally.add(decision);
    if (saved && detail !== 'lots' && tally.needsLots) return viewAsOf(customerId, date, 'lots', options);
    const view = { tally, positions: tally.positions() };
    recentViews.set(key, view);
    return view;
  }

  const priceThrough = (productId: string, date: IsoDate): Promise<DatedNav | undefined> =>
    core.inspectNavs(productId, (history) => navOnOrBefore(history, date));

  /** A holding that waits for a dividend or a split needs an earlier NAV. That is fetched, and the account read again. */
  async function latestViews(customerId: string): Promise<HoldingView[]> {
    const earlierPrices = new Map<string, DatedNav | undefined>();
    for (;;) {
      const answer = await inspectCustomer(core, customerId, (account, { catalog, now }) => {
        const standings: Standing[] = [];
        for (const { pricedThrough, ...standing } of standingsOf(account, catalog, now).values()) {
          const { productId } = standing.position;
          const key = `${productId} ${pricedThrough}`;
          if (pricedThrough && !earlierPrices.has(key)) return { key, productId, pricedThrough };
          standings.push(pricedThrough ? { ...standing, price: earlierPrices.get(key) } : standing);
        }
        return holdingViews(standings, catalog, now);
      });
      if (Array.isArray(answer)) return answer;
      earlierPrices.set(answer.key, await priceThrough(answer.productId, answer.pricedThrough));
    }
  }

  async function viewsAsOf(customerId: string, date: IsoDate, options: Abortable): Promise<HoldingView[]> {
    const { tally, positions } = await viewAsOf(customerId, date, 'holdings', options);
    const end = startOf(addDays(date, 1)) - 1;
    const known = await core.inspect(customerId, (account, { catalog }) =>
      Array.from(positions.values(), (place) => ({
        due: actionDue(account, productOf(catalog, place.productId), place, date)?.ex_date,
        chosenMethod: chosenMethod(account, place, end),
      })),
    );
    const catalog = await core.catalog();
    const standings: Standing[] = [];
    for (const [index, position] of [...positions.values()].entries()) {
      const { due, chosenMethod } = known[index] ?? {};
      const unpaidIncome = tally.unpaidIncome(position, catalog);
      if (position.holding.qty === '0.00' && unpaidIncome.isZero()) continue;
      const price = await priceThrough(position.productId, due ? addDays(due, -1) : date);
      standings.push({ position, price, unpaidIncome, chosenMethod });
    }
    return holdingViews(standings, catalog, end);
  }

  return {
    async holdings(customerId, query = {}, options = {}) {
      const { as_of, cursor, limit } = parse(holdingsQuerySchema, query);
      const after = decodeCursor(cursor, z.string()) ?? '';
      const views = await (as_of === undefined
        ? latestViews(customerId)
        : viewsAsOf(customerId, as_of, options));
      return pageOf(
        views.filter(({ product_id }) => product_id > after),
        limit,
        ({ product_id }) => product_id,
      );
    },
    async lots(customerId, query = {}, options = {}) {
      const { as_of, cursor, limit } = parse(holdingsQuerySchema, query);
      const after = decodeCursor(cursor, lotPlaceSchema);
      const past = as_of === undefined ? undefined : await viewAsOf(customerId, as_of, 'lots', options);
      return inspectCustomer(core, customerId, ({ portfolio, customer }, { catalog, now }) => {
        const lots = lotViews(
          (past ?? portfolio).positions,
          catalog,
          as_of ? startOf(as_of) : now,
          customer?.holder_type,
          after,
        );
        return pageOf(lots, limit, (lot) => lotPlaceSchema.parse(lot));
      });
    },
  };
}
