import { addDays, addMonths, type IsoDate } from '../dates.js';
import type { ProductId } from '../units.js';
import type { ProductTerms } from './events.js';

/** A stored version that lacks a term has its default, so none of these can change. */
export const DEFAULT_TERMS = {
  can_subscribe: true,
  can_redeem: true,
  min_hold_qty: '0.00',
  min_hold_action: 'force_transfer',
  min_redeem_qty: '0.00',
  confirm_days: null,
  diff_fee_mode: null,
  share_rounding: 'half_up',
  family_id: null,
  share_class: null,
  min_purchase_amount: '0.00',
  daily_purchase_limit: '0.00',
  lock_months: 0,
  lock_days: 0,
  nav_stale_days: null,
  large_redemption_threshold: '0.1000',
  dividend_method: 'cash',
  income_from: null,
  income_compounds: true,
  settle_purchase_days: 2,
  settle_redeem_days: 3,
  settle_convert_days: 3,
} satisfies Partial<ProductTerms>;

export const OPTIONAL_TERMS = Object.keys(DEFAULT_TERMS) as (keyof ProductTerms)[];

/** Terms as any release stored them, with those that have been added since. */
export function completeTerms(stored: ProductTerms): ProductTerms {
  return { ...DEFAULT_TERMS, ...stored };
}

export function familyOf(productId: ProductId, { family_id }: ProductTerms): string {
  return family_id ?? productId;
}

/** The first trade date on which a lot may leave, if the fund has a lock. */
export function unlockDateOf(
  { lock_months, lock_days }: ProductTerms,
  confirmedAt: IsoDate,
): IsoDate | undefined {
  if (lock_months > 0) return addMonths(confirmedAt, lock_months);
  return lock_days > 0 ? addDays(confirmedAt, lock_days) : undefined;
}
