import { z } from 'zod';
import {
  DIVIDEND_METHODS,
  HOLDER_TYPES,
  MIN_HOLD_ACTIONS,
  PRODUCT_RISK_LEVELS,
  PRODUCT_TYPES,
  SHARE_ROUNDINGS,
} from '../../../domain/catalog/events.js';
import { DIFF_FEE_MODES } from '../../../domain/policy.js';
import { text, textOrNull } from './common.js';

const redemptionFeesSchema = z.array(
  z.object({ min_hold_days: z.int(), max_hold_days: z.int().nullable(), rate: text, to_fund_ratio: text }),
);

export const productViewSchema = z.object({
  product_id: text,
  name: text,
  product_type: z.enum(PRODUCT_TYPES),
  risk_level: z.enum(PRODUCT_RISK_LEVELS),
  fund_company: text,
  ta_code: text,
  subscribe_fee_rate: text,
  can_subscribe: z.boolean(),
  can_redeem: z.boolean(),
  min_hold_qty: text,
  min_hold_action: z.enum(MIN_HOLD_ACTIONS),
  min_redeem_qty: text,
  confirm_days: z.int().nullable(),
  diff_fee_mode: z.enum(DIFF_FEE_MODES).nullable(),
  share_rounding: z.enum(SHARE_ROUNDINGS),
  family_id: textOrNull,
  share_class: textOrNull,
  min_purchase_amount: text,
  daily_purchase_limit: text.describe('For one customer, family and trade date. 0 lifts it.'),
  lock_months: z.int(),
  lock_days: z.int(),
  nav_stale_days: z.int().nullable(),
  large_redemption_threshold: text,
  dividend_method: z.enum(DIVIDEND_METHODS),
  income_from: textOrNull,
  income_compounds: z.boolean(),
  settle_purchase_days: z.int(),
  settle_redeem_days: z.int(),
  settle_convert_days: z.int(),
  redemption_fees: redemptionFeesSchema,
  redemption_fees_by_holder_type: z
    .partialRecord(z.enum(HOLDER_TYPES), redemptionFeesSchema)
    .describe('The schedules that take the place of `redemption_fees` for one type of holder.'),
  subscription_fees: z.array(
    z.object({ min_amount: text, max_amount: textOrNull, rate: textOrNull, flat_fee: textOrNull }),
  ),
  nav: textOrNull,
  nav_date: textOrNull,
  deals_by_orders: z.boolean().describe('Whether it has ever taken an order.'),
  fixed_through: textOrNull.describe('Its last fixed dealing day.'),
});

export const datedNavSchema = z.object({ nav_date: text, nav: text });

export const comingChangeSchema = z.object({
  effective_from: text.describe('The day from whose start it applies.'),
  changes: productViewSchema.partial().describe('The terms and fees that differ from the day before.'),
});

export const calendarYearSchema = z.object({
  year: z.int().describe('The year.'),
  closures: z.array(text).describe('The weekdays on which the market is closed. It never opens at weekends.'),
  uncovered: z.array(text).describe('The weekdays of which no file has said whether the market is open.'),
});
