import { CHECKPOINT, type TableSpec } from './create-table.js';

export const CORE_TABLES: Record<string, TableSpec> = {
  core_trade: {
    columns: {
      trade_id: 'id',
      customer_id: 'id',
      product_id: 'id',
      trade_type: 'id',
      amount: 'amount',
      net_amount: 'amount',
      qty: 'amount',
      nav: 'nav',
      nav_date: 'date',
      trade_date: 'date',
      group_id: 'id',
      convert_group_id: 'id?',
    },
    key: ['trade_id'],
    indexes: { nav: ['product_id', 'nav_date'] },
  },
  core_share_lot: {
    columns: {
      customer_id: 'id',
      lot_id: 'id',
      product_id: 'id',
      qty: 'amount',
      remain_qty: 'amount',
      confirmed_at: 'date',
    },
    key: ['customer_id', 'lot_id'],
  },
  core_holding: {
    columns: {
      customer_id: 'id',
      product_id: 'id',
      qty: 'amount',
      cost_amount: 'amount',
      market_value: 'amount?',
      as_of: 'date',
      pnl_pct: 'ratio?',
    },
    key: ['customer_id', 'product_id'],
  },
  core_convert_lot_detail: {
    columns: {
      trade_id: 'id',
      lot_id: 'id',
      convert_group_id: 'id',
      hold_days: 'integer',
      qty: 'amount',
      amount: 'amount',
      fee_rate: 'rate',
      fee: 'amount',
      fee_to_fund: 'amount',
      nav: 'nav',
      nav_date: 'date',
    },
    key: ['trade_id', 'lot_id'],
  },
  core_checkpoint: CHECKPOINT,
};
