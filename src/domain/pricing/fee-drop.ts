import type { LotDebit } from '../account/events.js';
import type { RedemptionTier } from '../catalog/events.js';
import { decimal, fixed2, sum } from '../decimal.js';
import { priceLot, tierFor } from './redemption.js';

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

export interface Saving {
  readonly waitDays: number;
  readonly saving: string;
}

/** What the same lots would save, at the same NAV, on the first day that one of them gets cheaper. */
export function savingByWaiting(
  lots: readonly LotDebit[],
  tiers: readonly RedemptionTier[],
  nav: string,
  daysHeld: (lot: LotDebit) => number,
): Saving | undefined {
  const waits = lots.map(
    (lot) => (nextCheaperTier(tiers, lot.hold_days)?.min_hold_days ?? Infinity) - daysHeld(lot),
  );
  const waitDays = Math.min(...waits);
  if (waitDays === Infinity) return undefined;
  const saving = sum(
    lots.map((lot) => {
      const rate = tierFor(tiers, Math.max(0, daysHeld(lot) + waitDays))?.rate ?? lot.fee_rate;
      return decimal(lot.fee).minus(priceLot(decimal(lot.qty), decimal(nav), rate).fee);
    }),
  );
  return saving.gt(0) ? { waitDays, saving: fixed2(saving) } : undefined;
}
