import { defineTable } from '../projection.js';

export const coreProduct = defineTable(
  'core_product',
  'latest',
  ['product_id'],
  [
    'name',
    'product_type',
    'risk_level',
    'fund_company',
    'ta_code',
    'subscribe_fee_rate',
    'can_subscribe',
    'can_redeem',
    'min_hold_qty',
    'min_hold_action',
    'min_redeem_qty',
    'confirm_days',
    'diff_fee_mode',
    'share_rounding',
    'effective_from',
  ],
);

export const coreProductNav = defineTable('core_product_nav', 'latest', ['product_id', 'nav_date'], ['nav']);

export const coreFeeRule = defineTable(
  'core_fee_rule',
  'once',
  ['product_id', 'fee_type', 'version', 'tier'],
  [
    'effective_from',
    'applies_from',
    'min_hold_days',
    'max_hold_days',
    'min_amount',
    'max_amount',
    'rate',
    'flat_fee',
    'to_fund_ratio',
  ],
);

export const coreCustomer = defineTable(
  'core_customer',
  'latest',
  ['customer_id'],
  ['name', 'risk_level', 'risk_expires_at', 'assessed_at'],
);
