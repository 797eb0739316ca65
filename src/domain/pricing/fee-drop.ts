import type { RedemptionTier } from '../catalog/events.js';
import { daysBetween, type IsoDate } from '../dates.js';
import { centsOf, decimal, fromCents, sum, type Decimal } from '../decimal.js';
import type { LotDebit } from '../kinds/trade/events.js';
import type { Nav } from '../units.js';
import { holdDaysOf, priceLot, tierFor } from './redemption.js';

/** The first later tier with a lower rate than shares held that long pay now. */
export function nextCheaperTier(
  tiers: readonly RedemptionTier[],
  holdDays: number,
): RedemptionTier | undefined {
  const current = tierFor(tiers, holdDays);
  return (
    current &&
    tiers.find(({ min_hold_days, rate }) => min_hold_days > holdDays && decimal(rate).lt(current.rate))
  );
}

/** How many more days must be held before one of the lots gets cheaper. Infinite if none ever does. */
export function daysToCheaperTier(
  lots: readonly LotDebit[],
  tiers: readonly RedemptionTier[],
  heldUntil: IsoDate,
): number {
  return lots.reduce((fewest, { lot, hold_days }) => {
    const cheaperFrom = nextCheaperTier(tiers, hold_days)?.min_hold_days ?? Infinity;
    return Math.min(fewest, cheaperFrom - daysBetween(lot.confirmed_at, heldUntil));
  }, Infinity);
}

/** What the same lots would save, at the same NAV, if they were held until then. */
export function savingIfHeld(
  lots: readonly LotDebit[],
  tiers: readonly RedemptionTier[],
  nav: Nav,
  heldUntil: IsoDate,
): Decimal {
  return sum(
    lots.map((lot) => {
      const rate = tierFor(tiers, holdDaysOf(lot.lot, heldUntil))?.rate ?? lot.fee_rate;
      return fromCents(centsOf(lot.fee) - priceLot(centsOf(lot.qty), nav, rate).fee);
    }),
  );
}
