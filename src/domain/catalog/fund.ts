import type { ProductId } from '../units.js';
import type { Product } from './catalog.js';
import type { DatedNav, HolderType, ProductTerms, RedemptionTier, SubscriptionTier } from './events.js';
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

export function fundAt(
  product: Product,
  moment: Moment,
  nav: DatedNav | undefined,
  holderType?: HolderType,
): Fund {
  return {
    id: product.id,
    terms: termsAt(product, moment),
    redemptionTiers: redemptionTiersAt(product, moment, holderType),
    subscriptionTiers: inForce(product.subscriptionFees, moment),
    nav,
  };
}

export function termsAt(product: Product, moment: Moment): ProductTerms {
  const terms = inForceOrFirst(product.terms, moment);
  if (!terms) throw new Error(`Product ${product.id} has no terms.`);
  return terms;
}

/** A schedule for the holder's type, once it is in force, takes the place of the one for everybody. */
export function redemptionTiersAt(
  product: Product,
  moment: Moment,
  holderType?: HolderType,
): readonly RedemptionTier[] {
  const own = holderType && product.holderFees[holderType];
  return (
    (own && inForce(own, moment)) ??
    inForceOrFirst(product.redemptionFees, moment) ??
    (own && inForceOrFirst(own, moment)) ??
    []
  );
}
