import { defineTable } from '../projection.js';

export const POSTING_SUM_TABLE = 'core_posting_sum';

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
    'distributor_id',
    'income_paid',
  ],
);

export const coreShareLot = defineTable(
  'core_share_lot',
  'latest',
  ['customer_id', 'lot_id'],
  ['product_id', 'qty', 'remain_qty', 'confirmed_at', 'distributor_id', 'unlocks_on'],
);

const HOLDING_COLUMNS = ['qty', 'cost_amount', 'market_value', 'as_of', 'pnl_pct'] as const;

/** The customer's total over all distributors. */
export const coreHolding = defineTable(
  'core_holding',
  'latest',
  ['customer_id', 'product_id'],
  HOLDING_COLUMNS,
);

/** The fund comes first, so that its holders are found without an index. */
export const coreDistributorHolding = defineTable(
  'core_distributor_holding',
  'latest',
  ['product_id', 'customer_id', 'distributor_id'],
  HOLDING_COLUMNS,
);

export const coreConvertLotDetail = defineTable(
  'core_convert_lot_detail',
  'once',
  ['trade_id', 'lot_id'],
  ['convert_group_id', 'hold_days', 'qty', 'amount', 'fee_rate', 'fee', 'fee_to_fund', 'nav', 'nav_date'],
);

export const coreMovement = defineTable(
  'core_movement',
  'once',
  ['date', 'customer_id', 'revision', 'line'],
  [
    'group_id',
    'kind',
    'product_id',
    'distributor_id',
    'qty',
    'cost',
    'cash',
    'fee',
    'fee_to_fund',
    'reverses',
  ],
);
