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
    'family_id',
    'share_class',
    'min_purchase_amount',
    'daily_purchase_limit',
    'lock_months',
    'lock_days',
    'nav_stale_days',
    'large_redemption_threshold',
    'dividend_method',
    'income_from',
    'income_compounds',
    'settle_purchase_days',
    'settle_redeem_days',
    'settle_convert_days',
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
    'holder_type',
  ],
);

export const coreCustomer = defineTable(
  'core_customer',
  'latest',
  ['customer_id'],
  ['name', 'risk_level', 'risk_expires_at', 'assessed_at', 'holder_type'],
);

export const coreDistributor = defineTable(
  'core_distributor',
  'latest',
  ['distributor_id'],
  ['name', 'active', 'exchange_version', 'assesses_customers'],
);
