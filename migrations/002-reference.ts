import { CHECKPOINT, type TableSpec } from './create-table.js';

export const REFERENCE_TABLES: Record<string, TableSpec> = {
  core_product: {
    columns: {
      product_id: 'id',
      name: 'name',
      product_type: 'id',
      risk_level: 'id',
      fund_company: 'name',
      ta_code: 'name',
      subscribe_fee_rate: 'rate',
      can_subscribe: 'flag',
      can_redeem: 'flag',
      min_hold_qty: 'amount',
      min_hold_action: 'id',
      min_redeem_qty: 'amount',
      confirm_days: 'integer?',
      diff_fee_mode: 'id?',
      share_rounding: 'id',
      effective_from: 'date?',
    },
    key: ['product_id'],
  },
  core_product_nav: {
    columns: { product_id: 'id', nav_date: 'date', nav: 'nav' },
    key: ['product_id', 'nav_date'],
  },
  core_fee_rule: {
    columns: {
      product_id: 'id',
      fee_type: 'id',
      version: 'integer',
      tier: 'integer',
      effective_from: 'date?',
      applies_from: 'instant?',
      min_hold_days: 'integer?',
      max_hold_days: 'integer?',
      min_amount: 'amount?',
      max_amount: 'amount?',
      rate: 'rate?',
      flat_fee: 'amount?',
      to_fund_ratio: 'rate?',
    },
    key: ['product_id', 'fee_type', 'version', 'tier'],
  },
  core_customer: {
    columns: {
      customer_id: 'id',
      name: 'name',
      risk_level: 'id?',
      risk_expires_at: 'date?',
      assessed_at: 'date?',
    },
    key: ['customer_id'],
  },
  reference_checkpoint: CHECKPOINT,
};
