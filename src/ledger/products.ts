import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { productOf, type Product } from '../domain/catalog/catalog.js';
import { distributorOf } from '../domain/catalog/distributors.js';
import type {
  DatedNav,
  Distributor,
  HolderType,
  ProductTerms,
  RedemptionTier,
  SubscriptionTier,
} from '../domain/catalog/events.js';
import { fundAt, redemptionTiersAt } from '../domain/catalog/fund.js';
import { navsInOrder } from '../domain/catalog/nav-history.js';
import { liveMoment } from '../domain/catalog/versions.js';
import { addDays, isWeekend, startOf } from '../domain/dates.js';
import { dateField, idField, parse } from '../domain/fields.js';
import {
  decodeCursor,
  pageByIndex,
  pageFields,
  pageOf,
  pageQuerySchema,
  type Page,
  type PageQuery,
} from '../domain/paging.js';
import type { LedgerCore } from './core.js';

/** The terms in force now, and the latest NAV. */
export interface ProductView extends ProductTerms {
  readonly product_id: string;
  readonly redemption_fees: readonly RedemptionTier[];
  /** The schedules that take its place for one type of holder. */
  readonly redemption_fees_by_holder_type: Partial<Record<HolderType, readonly RedemptionTier[]>>;
  /** Empty where `subscribe_fee_rate` applies. */
  readonly subscription_fees: readonly SubscriptionTier[];
  readonly nav: string | null;
  readonly nav_date: string | null;
  /** Whether it has ever taken an order. */
  readonly deals_by_orders: boolean;
  /** Its last fixed dealing day. */
  readonly fixed_through: string | null;
}

/** What is recorded for a day that is still to come. */
export interface ComingChange {
  readonly effective_from: string;
  /** Only what differs from the day before. */
  readonly changes: Partial<ProductView>;
}

export interface CalendarYearView {
  readonly year: number;
  /** The weekdays on which the market is closed. It is always closed at weekends. */
  readonly closures: string[];
  /** The weekdays of which no file has said whether it is open. */
  readonly uncovered: string[];
}

export const navsQuerySchema = z.strictObject({
  ...pageFields,
  from: dateField.optional(),
  to: dateField.optional(),
});

export interface Products {
  products(query?: PageQuery): Promise<Page<ProductView>>;
  product(productId: string): Promise<ProductView>;
  /** The changes of terms and fees that are dated in the future, soonest first. */
  comingChanges(productId: string, query?: PageQuery): Promise<Page<ComingChange>>;
  /** The years of the trading calendar, earliest first. */
  calendar(query?: PageQuery): Promise<Page<CalendarYearView>>;
  /** Newest first. */
  navs(productId: string, query?: z.input<typeof navsQuerySchema>): Promise<Page<DatedNav>>;
  /** By id. `direct` is always among them. */
  distributors(query?: PageQuery): Promise<Page<Distributor>>;
  distributor(distributorId: string): Promise<Distributor>;
}

const productIdSchema = z.object({ product_id: idField });
const distributorIdSchema = z.object({ distributor_id: idField });

export function createProducts(core: LedgerCore): Products {
  const find = async (productId: string): Promise<Product> =>
    productOf(await core.catalog(), parse(productIdSchema, { product_id: productId }).product_id);

  return {
    async products(query = {}) {
      const catalog = await core.catalog();
      const { items, next } = pageOfIds(catalog.products.keys(), query);
      return { items: items.map((id) => productView(productOf(catalog, id), core.now())), next };
    },
    product: async (productId) => productView(await find(productId), core.now()),
    comingChanges: async (productId, query = {}) =>
      pageByIndex(changesAfter(await find(productId), core.now()), query),
    async calendar(query = {}) {
      const weekdays = (days: Iterable<string>): string[] =>
        [...days].filter((day) => !isWeekend(day)).sort();
      const years = Array.from((await core.catalog()).calendarYears, ([year, { closures, uncovered }]) => ({
        year,
        closures: weekdays(closures),
        uncovered: weekdays(uncovered),
      }));
      return pageByIndex(
        years.sort((a, b) => a.year - b.year),
        query,
      );
    },
    async navs(productId, query = {}) {
      const { cursor, limit, from = '0', to = '9' } = parse(navsQuerySchema, query);
      const before = decodeCursor(cursor, z.string()) ?? '9';
      const navs = await core.inspectNavs((await find(productId)).id, navsInOrder);
      const wanted = navs.filter(({ nav_date }) => nav_date >= from && nav_date <= to && nav_date < before);
      return pageOf(wanted.reverse(), limit, ({ nav_date }) => nav_date);
    },
    async distributors(query = {}) {
      const catalog = await core.catalog();
      const { items, next } = pageOfIds(catalog.distributors.keys(), query);
      return { items: items.map((id) => ({ ...distributorOf(catalog, id) })), next };
    },
    async distributor(distributorId) {
      const { distributor_id } = parse(distributorIdSchema, { distributor_id: distributorId });
      return { ...distributorOf(await core.catalog(), distributor_id) };
    },
  };
}

function pageOfIds(ids: Iterable<string>, query: PageQuery): Page<string> {
  const { cursor, limit } = parse(pageQuerySchema, query);
  const after = decodeCursor(cursor, z.string()) ?? '';
  return pageOf([...ids].filter((id) => id > after).sort(), limit, (id) => id);
}

function changesAfter(product: Product, now: number): ComingChange[] {
  const { terms, redemptionFees, holderFees, subscriptionFees } = product;
  const versions = [terms, redemptionFees, subscriptionFees, ...Object.values(holderFees)].flat();
  const days = versions.flatMap(({ from, effectiveFrom }) => (from > now && effectiveFrom) || []);
  let before = productView(product, now);
  return [...new Set(days)].sort().flatMap((effective_from) => {
    const after = productView(product, startOf(addDays(effective_from, 1)) - 1);
    const changed = Object.entries(after).filter(
      ([name, value]) => !isDeepStrictEqual(value, before[name as keyof ProductView]),
    );
    before = after;
    return changed.length > 0 ? { effective_from, changes: Object.fromEntries(changed) } : [];
  });
}

function productView(product: Product, now: number): ProductView {
  const {
    terms,
    redemptionTiers,
    subscriptionTiers = [],
    nav,
  } = fundAt(product, liveMoment(now), product.latestNav);
  // Copied, so that a caller cannot change what the ledger prices by.
  return {
    product_id: product.id,
    ...terms,
    redemption_fees: redemptionTiers.map((tier) => ({ ...tier })),
    redemption_fees_by_holder_type: Object.fromEntries(
      (Object.keys(product.holderFees) as HolderType[]).map((type) => [
        type,
        structuredClone(redemptionTiersAt(product, liveMoment(now), type)),
      ]),
    ),
    subscription_fees: subscriptionTiers.map((tier) => ({ ...tier })),
    nav: nav?.nav ?? null,
    nav_date: nav?.nav_date ?? null,
    deals_by_orders: product.dealsByOrders,
    fixed_through: product.fixedThrough || null,
  };
}
