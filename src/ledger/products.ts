import { z } from 'zod';
import { productOf, type Product } from '../domain/catalog/catalog.js';
import type { DatedNav, ProductTerms, RedemptionTier, SubscriptionTier } from '../domain/catalog/events.js';
import { fundAt } from '../domain/catalog/fund.js';
import { navsInOrder } from '../domain/catalog/nav-history.js';
import { liveMoment } from '../domain/catalog/versions.js';
import { dateField, idField, parse } from '../domain/fields.js';
import {
  decodeCursor,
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
  /** Empty where `subscribe_fee_rate` applies. */
  readonly subscription_fees: readonly SubscriptionTier[];
  readonly nav: string | null;
  readonly nav_date: string | null;
}

export const navsQuerySchema = z.strictObject({
  ...pageFields,
  from: dateField.optional(),
  to: dateField.optional(),
});

export interface Products {
  products(query?: PageQuery): Promise<Page<ProductView>>;
  product(productId: string): Promise<ProductView>;
  /** Newest first. */
  navs(productId: string, query?: z.input<typeof navsQuerySchema>): Promise<Page<DatedNav>>;
}

const productIdSchema = z.object({ product_id: idField });

export function createProducts(core: LedgerCore): Products {
  const find = async (productId: string): Promise<Product> =>
    productOf(await core.catalog(), parse(productIdSchema, { product_id: productId }).product_id);

  return {
    async products(query = {}) {
      const { cursor, limit } = parse(pageQuerySchema, query);
      const after = decodeCursor(cursor, z.string()) ?? '';
      const catalog = await core.catalog();
      const { items, next } = pageOf(
        [...catalog.products.keys()].filter((id) => id > after).sort(),
        limit,
        (id) => id,
      );
      return { items: items.map((id) => productView(productOf(catalog, id), core.now())), next };
    },
    product: async (productId) => productView(await find(productId), core.now()),
    async navs(productId, query = {}) {
      const { cursor, limit, from = '0', to = '9' } = parse(navsQuerySchema, query);
      const before = decodeCursor(cursor, z.string()) ?? '9';
      const navs = await core.inspectNavs((await find(productId)).id, navsInOrder);
      const wanted = navs.filter(({ nav_date }) => nav_date >= from && nav_date <= to && nav_date < before);
      return pageOf(wanted.reverse(), limit, ({ nav_date }) => nav_date);
    },
  };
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
    subscription_fees: subscriptionTiers.map((tier) => ({ ...tier })),
    nav: nav?.nav ?? null,
    nav_date: nav?.nav_date ?? null,
  };
}
