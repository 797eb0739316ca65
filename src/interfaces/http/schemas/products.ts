import { z } from 'zod';
import {
  MIN_HOLD_ACTIONS,
  PRODUCT_RISK_LEVELS,
  PRODUCT_TYPES,
  SHARE_ROUNDINGS,
} from '../../../domain/catalog/events.js';
import { DIFF_FEE_MODES } from '../../../domain/policy.js';
import { text, textOrNull } from './common.js';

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
  redemption_fees: z.array(
    z.object({ min_hold_days: z.int(), max_hold_days: z.int().nullable(), rate: text, to_fund_ratio: text }),
  ),
  subscription_fees: z.array(
    z.object({ min_amount: text, max_amount: textOrNull, rate: textOrNull, flat_fee: textOrNull }),
  ),
  nav: textOrNull,
  nav_date: textOrNull,
});

export const datedNavSchema = z.object({ nav_date: text, nav: text });
