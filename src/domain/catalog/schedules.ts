import type { Message } from '../../messages/message.js';
import { decimal } from '../decimal.js';
import type { ProductTerms, RedemptionTier } from './events.js';
import { fundType, say } from './schedule-wording.js';

/** `[min, max)` in days or in yuan. */
export interface TierRange {
  readonly min: string;
  readonly max: string | null;
}

export interface ScheduleProblem {
  readonly tierIndex: number;
  readonly bound: 'min' | 'max';
  readonly message: Message;
}

/** A schedule, sorted by `min`, must cover every value from 0 exactly once. */
export function scheduleProblem(tiers: readonly TierRange[]): ScheduleProblem | undefined {
  let covered: string | null = '0';
  for (const [tierIndex, { min, max }] of tiers.entries()) {
    if (covered === null || decimal(min).lt(covered)) {
      return { tierIndex, bound: 'min', message: say.overlap({ min }) };
    }
    if (decimal(min).gt(covered)) {
      return { tierIndex, bound: 'min', message: say.gap({ from: covered, to: min }) };
    }
    if (max !== null && decimal(max).lte(min)) {
      return { tierIndex, bound: 'max', message: say.emptyTier({ min }) };
    }
    covered = max;
  }
  if (covered === null) return undefined;
  const message = say.openEnd({ from: covered });
  return { tierIndex: tiers.length - 1, bound: 'max', message };
}

// CSRC announcement 2025 No. 22. It has exemptions, so a breach is only a warning.
const SUBSCRIPTION_CAPS: Record<ProductTerms['product_type'], string> = {
  stock: '0.0080',
  mixed: '0.0050',
  bond: '0.0030',
  index: '0.0030',
  money: '0.0000',
};
const REDEMPTION_FLOORS = [
  { belowDays: 7, rate: '0.0150' },
  { belowDays: 30, rate: '0.0100' },
  { belowDays: 180, rate: '0.0050' },
];

export function subscriptionRateWarning(
  type: ProductTerms['product_type'],
  rate: string,
): Message | undefined {
  const cap = SUBSCRIPTION_CAPS[type];
  return decimal(rate).gt(cap) ? say.aboveCap({ rate, cap, type: fundType[type]() }) : undefined;
}

export function redemptionRateWarning(
  type: ProductTerms['product_type'],
  { min_hold_days, rate }: Pick<RedemptionTier, 'min_hold_days' | 'rate'>,
): Message | undefined {
  const floor = REDEMPTION_FLOORS.find(({ belowDays }) => min_hold_days < belowDays);
  if (type === 'money' || !floor || decimal(rate).gte(floor.rate)) return undefined;
  return say.belowFloor({ rate, floor: floor.rate, days: floor.belowDays });
}
