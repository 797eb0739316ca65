import { defineTable } from '../projection.js';

export const coreTrade = defineTable(
  'core_trade',
  'once',
  ['trade_id'],
  [
    'customer_id',
    'product_id',
    'trade_type',
    'amount',
    'net_amount',
    'qty',
    'nav',
    'nav_date',
    'trade_date',
    'group_id',
    'convert_group_id',
  ],
);

export const coreShareLot = defineTable(
  'core_share_lot',
  'latest',
  ['customer_id', 'lot_id'],
  ['product_id', 'qty', 'remain_qty', 'confirmed_at'],
);

export const coreHolding = defineTable(
  'core_holding',
  'latest',
  ['customer_id', 'product_id'],
  ['qty', 'cost_amount', 'market_value', 'as_of', 'pnl_pct'],
);

export const coreConvertLotDetail = defineTable(
  'core_convert_lot_detail',
  'once',
  ['trade_id', 'lot_id'],
  ['convert_group_id', 'hold_days', 'qty', 'amount', 'fee_rate', 'fee', 'fee_to_fund', 'nav', 'nav_date'],
);
