import { z } from 'zod';
import { HOLDER_TYPES } from '../../../domain/catalog/events.js';
import { isLedgerError } from '../../../domain/errors.js';
import { messageSchema } from '../../../domain/issues.js';
import { RULE_IDS } from '../../../domain/kinds/alert/events.js';
import { CUSTOMER_RISK_LEVELS } from '../../../domain/kinds/customer/events.js';
import { GROUP_STATUSES } from '../../../domain/kinds/trade/group.js';
import { DEALINGS, TRADE_TYPES } from '../../../domain/kinds/trade/requests.js';
import { forcedRedeemSchema } from '../../../domain/kinds/trade/result.js';
import { worded } from '../../../messages/worded.js';
import { ALERT_STATUSES, MOVEMENT_KINDS } from './filters.js';

// What the queries give. A schema is the source of its item's type, its OpenAPI entry and its CSV columns.

const text = z.string();
const textOrNull = text.nullable();

/** The figures mean what a group's result means by them, and are null until the trade completes. */
export const groupItemSchema = z.object({
  group_id: text,
  customer_id: text,
  trade_type: z.enum(TRADE_TYPES),
  dealing: z.enum(DEALINGS),
  status: z.enum(GROUP_STATUSES),
  trade_date: text,
  placed_at: text,
  /** The fund sold. Null for a subscription. */
  from_product_id: textOrNull,
  /** The fund bought. Null for a redemption. */
  to_product_id: textOrNull,
  requested_qty: textOrNull,
  requested_amount: textOrNull,
  out_qty: textOrNull,
  out_amount: textOrNull,
  in_amount: textOrNull,
  in_qty: textOrNull,
  forced_redeem: forcedRedeemSchema.nullable(),
  distributor_id: text,
  /** When the distributor took the order, if it said. */
  applied_at: textOrNull,
  /** The redemption whose rest this order is, and the order that took over this one's rest. */
  deferred_from: textOrNull,
  deferred_to: textOrNull,
  /** What a day of large redemptions left, where the customer keeps it. */
  lapsed_qty: textOrNull,
});

/** Shares and cost are positive as they come in. The holder gets `cash` less `fee`. */
export const movementItemSchema = z.object({
  date: text,
  customer_id: text,
  group_id: text,
  kind: z.enum(MOVEMENT_KINDS),
  product_id: text,
  distributor_id: text,
  qty: text,
  /** Null where an adjustment or a negative income takes shares, with their part of the holding's cost. */
  cost: textOrNull,
  cash: text,
  fee: text,
  fee_to_fund: text,
  /** For a reversal: the side of the trade whose figures it negates. */
  reverses: z.enum(['subscribe', 'redeem', 'convert_in', 'convert_out', 'forced_redeem']).nullable(),
});

/** A transfer that has been in transit for longer than one takes. */
export const stuckTransferSchema = z.object({
  group_id: text,
  client_request_id: text,
  product_id: text,
  qty: text,
  from_customer_id: text,
  to_customer_id: text,
  debited_at: text,
});

const ruleHitSchema = z.object({
  rule: z.enum(RULE_IDS),
  observed: text,
  threshold: text,
  product_id: text.optional(),
  entry_id: text.optional(),
  matched_name: text.optional(),
});

const legSchema = z.object({
  trade_id: text,
  trade_type: z.enum(['redeem', 'subscribe']),
  product_id: text,
  amount: text,
  qty: text,
});

export const alertItemSchema = z.object({
  alert_id: text,
  customer_id: text,
  group_id: textOrNull,
  status: z.enum(ALERT_STATUSES),
  date: text,
  raised_at: text,
  rules: z.array(ruleHitSchema),
  legs: z.array(legSchema),
  handled_by: textOrNull,
  handled_at: textOrNull,
  note: textOrNull,
});

export const auditItemSchema = z.object({
  at: text,
  actor: text,
  trace_id: text,
  customer_id: textOrNull,
  group_id: text,
  decision: text,
  detail: z.record(text, z.unknown()),
});

export const customerItemSchema = z.object({
  customer_id: text,
  name: text,
  risk_level: z.enum(CUSTOMER_RISK_LEVELS).nullable(),
  risk_expires_at: textOrNull,
  assessed_at: textOrNull,
  holder_type: z.enum(HOLDER_TYPES),
});

/** An account that cannot be read to its end. A run may not know all that it should have done there. */
export const stoppedAccountSchema = z.object({
  customer_id: text,
  error_code: text,
  message: text,
  message_i18n: messageSchema,
});

export type GroupItem = Readonly<z.output<typeof groupItemSchema>>;
export type MovementItem = Readonly<z.output<typeof movementItemSchema>>;
export type StuckTransfer = z.output<typeof stuckTransferSchema>;
export type AlertItem = Readonly<z.output<typeof alertItemSchema>>;
export type AuditItem = Readonly<z.output<typeof auditItemSchema>>;
export type CustomerItem = Readonly<z.output<typeof customerItemSchema>>;

export type CustomerName = Pick<CustomerItem, 'customer_id' | 'name'>;
export type StoppedAccount = z.output<typeof stoppedAccountSchema>;

export type PendingOrderItem = Pick<
  GroupItem,
  | 'group_id'
  | 'customer_id'
  | 'trade_date'
  | 'from_product_id'
  | 'to_product_id'
  | 'requested_qty'
  | 'requested_amount'
>;

export interface FailedRiskCheckItem {
  readonly group_id: string;
  readonly customer_id: string;
  readonly at: string;
  readonly error: string;
}

export interface Counts {
  readonly pending_orders: number;
  readonly overdue_orders: number;
  readonly failed_risk_checks: number;
  readonly transfers_in_transit: number;
  readonly stuck_transfers: StuckTransfer[];
}

/** Throws any error that is not about the account's own stream. */
export function stoppedAccount(customer_id: string, error: unknown): StoppedAccount {
  if (!isLedgerError(error, 'STREAM_UNREADABLE')) throw error;
  return { customer_id, error_code: error.code, ...worded({ message: error.reason }) };
}

export interface HoldingItem {
  readonly customer_id: string;
  readonly distributor_id: string;
}

export interface TransferInTransitItem {
  readonly group_id: string;
  readonly product_id: string;
  readonly to_customer_id: string;
  readonly to_distributor_id: string;
}
