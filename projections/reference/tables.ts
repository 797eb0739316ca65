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

/** What a search finds a customer by. No row is deleted, so the terms of a former name stay. */
export const coreCustomerTerm = defineTable(
  'core_customer_term',
  'latest',
  ['term', 'customer_id'],
  ['revision'],
);

export const coreDistributor = defineTable(
  'core_distributor',
  'latest',
  ['distributor_id'],
  ['name', 'active', 'exchange_version', 'assesses_customers'],
);

export const coreActionStep = defineTable(
  'core_action_step',
  'once',
  ['product_id', 'ex_date', 'version'],
  ['status', 'kind', 'per_share', 'pay_date', 'ratio', 'nav'],
);

export const coreProductIncome = defineTable(
  'core_product_income',
  'latest',
  ['product_id', 'date'],
  ['income_per_10000', 'from_date', 'compounds'],
);

export const coreDividendMethod = defineTable(
  'core_dividend_method',
  'latest',
  ['customer_id', 'product_id', 'distributor_id'],
  ['method', 'at'],
);

/** An account that has no row is active. */
export const coreAccountStatus = defineTable(
  'core_account_status',
  'latest',
  ['customer_id'],
  ['status', 'at'],
);
