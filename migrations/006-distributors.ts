import type { Knex } from 'knex';
import { addColumns } from './add-columns.js';
import { createTable } from './create-table.js';

// Distributors, the terms of a fund's limits and locks, and what becomes of an order on a day of large redemptions.

const AT_DIRECT = { distributor_id: { type: 'id', default: 'direct' } } as const;
const INDIVIDUAL = { holder_type: { type: 'id', default: 'individual' } } as const;

export async function addDistributorsToCore(knex: Knex): Promise<void> {
  await addColumns(knex, 'core_trade', AT_DIRECT);
  await addColumns(knex, 'core_share_lot', { ...AT_DIRECT, unlocks_on: 'date?' });
  await addColumns(knex, 'core_customer', INDIVIDUAL);
  await addColumns(knex, 'core_fee_rule', { holder_type: 'id?' });
  await addColumns(knex, 'core_product', {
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
  });
  await createTable(knex, 'core_distributor', {
    columns: {
      distributor_id: 'id',
      name: 'name',
      active: 'flag',
      exchange_version: 'id',
      assesses_customers: 'flag',
    },
    key: ['distributor_id'],
  });
  await createTable(knex, 'core_distributor_holding', {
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
  });
}

export async function addDistributorsToRisk(knex: Knex): Promise<void> {
  await addColumns(knex, 'risk_convert_detail', AT_DIRECT);
  await addColumns(knex, 'risk_customer_history', INDIVIDUAL);
  for (const table of ['risk_group', 'risk_order']) {
    await addColumns(knex, table, {
      ...AT_DIRECT,
      applied_at: 'instant?',
      deferred_from: 'id?',
      deferred_to: 'id?',
      lapsed_qty: 'amount?',
    });
  }
  await createTable(knex, 'risk_moved_confirmation', {
    columns: { group_id: 'id', customer_id: 'id', trade_date: 'date', confirmed_at: 'date' },
    key: ['group_id'],
  });
}
