import type { Extension, Migration } from './migration.js';

// Distributors, the terms of a fund's limits and locks, and what becomes of an order on a day of large redemptions.

const AT_DIRECT = { distributor_id: { type: 'id', default: 'direct' } } as const;
const INDIVIDUAL = { holder_type: { type: 'id', default: 'individual' } } as const;

const OF_ORDERS: Extension = {
  columns: {
    ...AT_DIRECT,
    applied_at: 'instant?',
    deferred_from: 'id?',
    deferred_to: 'id?',
    lapsed_qty: 'amount?',
  },
};

export const CORE_DISTRIBUTORS: Migration = {
  name: '006-distributors',
  extends: {
    core_trade: { columns: AT_DIRECT },
    core_share_lot: { columns: { ...AT_DIRECT, unlocks_on: 'date?' } },
    core_customer: { columns: INDIVIDUAL },
    core_fee_rule: { columns: { holder_type: 'id?' } },
    core_product: {
      columns: {
        family_id: 'name?',
        share_class: 'name?',
        min_purchase_amount: 'amount?',
        daily_purchase_limit: 'amount?',
        lock_months: 'integer?',
        lock_days: 'integer?',
        nav_stale_days: 'integer?',
        large_redemption_threshold: 'rate?',
        dividend_method: 'id?',
        income_from: 'date?',
        income_compounds: 'flag?',
        settle_purchase_days: 'integer?',
        settle_redeem_days: 'integer?',
        settle_convert_days: 'integer?',
      },
    },
  },
  creates: {
    core_distributor: {
      columns: {
        distributor_id: 'id',
        name: 'name',
        active: 'flag',
        exchange_version: 'id',
        assesses_customers: 'flag',
      },
      key: ['distributor_id'],
    },
    core_distributor_holding: {
      columns: {
        product_id: 'id',
        customer_id: 'id',
        distributor_id: 'id',
        qty: 'amount',
        cost_amount: 'amount',
        market_value: 'amount?',
        as_of: 'date',
        pnl_pct: 'ratio?',
      },
      key: ['product_id', 'customer_id', 'distributor_id'],
    },
  },
};

export const RISK_DISTRIBUTORS: Migration = {
  name: '006-distributors',
  extends: {
    risk_convert_detail: { columns: AT_DIRECT },
    risk_customer_history: { columns: INDIVIDUAL },
    risk_group: OF_ORDERS,
    risk_order: OF_ORDERS,
  },
  creates: {
    risk_moved_confirmation: {
      columns: { group_id: 'id', customer_id: 'id', trade_date: 'date', confirmed_at: 'date' },
      key: ['group_id'],
    },
  },
};
