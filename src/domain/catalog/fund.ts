import type { ProductId } from '../units.js';
import type { Product } from './catalog.js';
import type { DatedNav, ProductTerms, RedemptionTier, SubscriptionTier } from './events.js';
import { inForce, inForceOrFirst, type Moment } from './versions.js';

/** A product as one trade sees it. */
export interface Fund {
  readonly id: ProductId;
  readonly terms: ProductTerms;
  readonly redemptionTiers: readonly RedemptionTier[];
  /** Without them, `terms.subscribe_fee_rate` applies. */
  readonly subscriptionTiers: readonly SubscriptionTier[] | undefined;
  /** The price that this trade deals at, if it is known. */
  readonly nav: DatedNav | undefined;
}

export function fundAt(product: Product, moment: Moment, nav: DatedNav | undefined): Fund {
  const terms = inForceOrFirst(product.terms, moment);
  if (!terms) throw new Error(`Product ${product.id} has no terms.`);
  return {
    id: product.id,
    terms,
    redemptionTiers: inForceOrFirst(product.redemptionFees, moment) ?? [],
    subscriptionTiers: inForce(product.subscriptionFees, moment),
    nav,
  };
}
