import { defineTable } from '../projection.js';

/**
 * The trade date is in the keys of an order's rows, and no row is deleted. An order that gets another date therefore
 * leaves its rows behind with this status, and no list or count includes them.
 */
export const MOVED = { status: 'moved' } as const;

const FORCED_COLUMNS = ['forced_qty', 'forced_out_amount', 'forced_redeem_fee', 'forced_net_amount'] as const;
export type ForcedColumn = (typeof FORCED_COLUMNS)[number];

/** Null for an immediate trade. */
const ORDER_COLUMNS = ['applied_at', 'deferred_from', 'deferred_to', 'lapsed_qty'] as const;
export type OrderColumn = (typeof ORDER_COLUMNS)[number];

export const riskConvertDetail = defineTable(
  'risk_convert_detail',
  'latest',
  ['convert_group_id'],
  [
    'status',
    'customer_id',
    'client_request_id',
    'from_product_id',
    'to_product_id',
    'trade_date',
    'requested_qty',
    'actual_qty',
    'out_nav',
    'out_amount',
    'redeem_fee',
    'convert_amount',
    'diff_fee',
    'in_nav',
    'in_amount',
    'in_qty',
    'rounding_diff',
    'nav_stale',
    'out_trade_id',
    'in_trade_id',
    'cancelled_at',
    ...FORCED_COLUMNS,
    'distributor_id',
    'income_paid',
  ],
);

/** Keyed by time rather than by group id, so that new rows go to the end of the table. */
export const riskGroup = defineTable(
  'risk_group',
  'latest',
  ['trade_date', 'placed_at', 'customer_id', 'revision'],
  [
    'group_id',
    'trade_type',
    'dealing',
    'status',
    'from_product_id',
    'to_product_id',
    'requested_qty',
    'requested_amount',
    'out_qty',
    'out_amount',
    'in_amount',
    'in_qty',
    ...FORCED_COLUMNS,
    'distributor_id',
    ...ORDER_COLUMNS,
  ],
);

export const riskOrder = defineTable(
  'risk_order',
  'latest',
  ['trade_date', 'customer_id', 'revision'],
  [
    'group_id',
    'trade_type',
    'status',
    'from_product_id',
    'to_product_id',
    'requested_qty',
    'requested_amount',
    'placed_at',
    'confirm_date',
    'error_code',
    'distributor_id',
    ...ORDER_COLUMNS,
  ],
);

/** Of an order that was priced before a closure moved its confirmation day. The event lacks the order's own row. */
export const riskMovedConfirmation = defineTable(
  'risk_moved_confirmation',
  'latest',
  ['group_id'],
  ['customer_id', 'trade_date', 'confirmed_at'],
);

export const riskTransfer = defineTable(
  'risk_transfer',
  'latest',
  ['group_id'],
  [
    'status',
    'at',
    'date',
    'receipt_id',
    'client_request_id',
    'reason',
    'product_id',
    'from_customer_id',
    'distributor_id',
    'to_customer_id',
    'to_distributor_id',
    'qty',
    'cost_amount',
  ],
);

export const riskAlert = defineTable(
  'risk_alert',
  'latest',
  ['alert_id'],
  [
    'customer_id',
    'group_id',
    'date',
    'raised_at',
    'rules',
    'legs',
    'status',
    'handled_by',
    'handled_at',
    'note',
  ],
);

export const riskAlertRule = defineTable(
  'risk_alert_rule',
  'latest',
  ['rule', 'date', 'raised_at', 'alert_id'],
  ['status'],
);

export const riskCheck = defineTable(
  'risk_check',
  'latest',
  ['group_id'],
  ['customer_id', 'status', 'at', 'error'],
);

export const riskCustomerHistory = defineTable(
  'risk_customer_history',
  'insert-only',
  ['customer_id', 'revision'],
  ['name', 'risk_level', 'risk_expires_at', 'assessed_at', 'holder_type'],
);

export const auditLog = defineTable(
  'audit_log',
  'insert-only',
  ['at', 'stream', 'revision'],
  ['actor', 'trace_id', 'customer_id', 'group_id', 'decision', 'detail'],
);
