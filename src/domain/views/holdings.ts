import { z } from 'zod';
import { oldestFirst, type Holding, type Lot, type OpenLots } from '../account/lots.js';
import { productOf, type CatalogView } from '../catalog/catalog.js';
import type { DatedNav, RedemptionTier } from '../catalog/events.js';
import { inForceOrFirst, liveMoment } from '../catalog/versions.js';
import { addDays, dateOf, type IsoDate } from '../dates.js';
import { atLeastZero, decimal, moneyText, rateText, sharesText, type Decimal } from '../decimal.js';
import { nextCheaperTier } from '../pricing/fee-drop.js';
import { gainRatio, marketValue } from '../pricing/holding.js';
import { holdDaysOf, tierFor } from '../pricing/redemption.js';
import { compareText } from '../sorted.js';
import type { ProductId } from '../units.js';

const text = z.string();

export const holdingViewSchema = z.object({
  product_id: text,
  product_name: text,
  qty: text,
  free_qty: text,
  reserved_qty: text,
  frozen_qty: text,
  cost_amount: text,
  nav: text.nullable(),
  nav_date: text.nullable(),
  market_value: text.nullable(),
  pnl_pct: text.nullable(),
});

export const lotViewSchema = z.object({
  lot_id: text,
  product_id: text,
  confirmed_at: text,
  qty: text,
  remain_qty: text,
  hold_days: z.int(),
  /** What an immediate redemption pays today. Null while the fund has no fee schedule. */
  fee_rate: text.nullable(),
  next_fee_rate: text.nullable(),
  next_fee_date: text.nullable(),
});

export type HoldingView = z.output<typeof holdingViewSchema>;
export type LotView = z.output<typeof lotViewSchema>;

/** One fund's shares, now or as of a date. */
export interface ViewedPosition extends OpenLots {
  readonly holding: Pick<Holding, 'qty' | 'cost_amount'>;
  readonly reserved: Decimal;
  readonly frozen: Decimal;
}

export type Positions = ReadonlyMap<string, ViewedPosition>;

/** By product id. Emptied holdings are left out. */
export function heldPositions(positions: Positions): [productId: ProductId, position: ViewedPosition][] {
  return [...positions]
    .filter(([, { holding }]) => holding.qty !== '0.00')
    .sort(([a], [b]) => compareText(a, b));
}

export function holdingViews(
  positions: Positions,
  catalog: CatalogView,
  now: number,
  priceOf = (productId: ProductId): DatedNav | undefined => productOf(catalog, productId).latestNav,
): HoldingView[] {
  return heldPositions(positions).map(([productId, { holding, reserved, frozen }]) => {
    const qty = decimal(holding.qty);
    const price = priceOf(productId);
    const value = price && marketValue(qty, price.nav);
    const free = qty.minus(reserved).minus(frozen);
    return {
      product_id: productId,
      product_name: inForceOrFirst(productOf(catalog, productId).terms, liveMoment(now))?.name ?? productId,
      qty: holding.qty,
      free_qty: sharesText(atLeastZero(free)),
      reserved_qty: sharesText(reserved),
      frozen_qty: sharesText(frozen),
      cost_amount: holding.cost_amount,
      nav: price?.nav ?? null,
      nav_date: price?.nav_date ?? null,
      market_value: value ? moneyText(value) : null,
      pnl_pct: value ? rateText(gainRatio(value, decimal(holding.cost_amount))) : null,
    };
  });
}

/** Where a listing of lots resumes. */
export type LotPlace = Pick<LotView, 'product_id' | 'confirmed_at' | 'lot_id'>;

/** Open lots by product, in the order in which they would be redeemed, with their fees at the instant `at`. */
export function* lotViews(
  positions: Positions,
  catalog: CatalogView,
  at: number,
  after?: LotPlace,
): Generator<LotView> {
  for (const [productId, position] of heldPositions(positions)) {
    if (after && productId < after.product_id) continue;
    const tiers = inForceOrFirst(productOf(catalog, productId).redemptionFees, liveMoment(at)) ?? [];
    for (const lot of oldestFirst(position, after?.product_id === productId ? after : undefined)) {
      yield lotView(productId, lot, tiers, dateOf(at));
    }
  }
}

function lotView(productId: ProductId, lot: Lot, tiers: readonly RedemptionTier[], today: IsoDate): LotView {
  const holdDays = holdDaysOf(lot, today);
  const next = nextCheaperTier(tiers, holdDays);
  return {
    product_id: productId,
    ...lot,
    hold_days: holdDays,
    fee_rate: tierFor(tiers, holdDays)?.rate ?? null,
    next_fee_rate: next?.rate ?? null,
    next_fee_date: next ? addDays(lot.confirmed_at, next.min_hold_days) : null,
  };
}
