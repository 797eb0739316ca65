import { z } from 'zod';
import { RULE_IDS } from '../../domain/account/events.js';
import { DEALINGS, TRADE_TYPES } from '../../domain/account/requests.js';
import { GROUP_STATUSES } from '../../domain/account/result.js';
import { ALERT_STATUSES } from '../../tables/queries/filters.js';
import { anyFields, text, textOrNull } from './common.js';

export const groupItemSchema = z.object({
  group_id: text,
  customer_id: text,
  trade_type: z.enum(TRADE_TYPES),
  dealing: z.enum(DEALINGS),
  status: z.enum(GROUP_STATUSES),
  trade_date: text,
  placed_at: text,
  from_product_id: textOrNull,
  to_product_id: textOrNull,
  requested_qty: textOrNull,
  requested_amount: textOrNull,
  out_qty: textOrNull,
  out_amount: textOrNull,
  in_amount: textOrNull,
  in_qty: textOrNull,
});

const ruleHitSchema = z.object({
  rule: z.enum(RULE_IDS),
  observed: text,
  threshold: text,
  product_id: text.optional(),
  entry_id: text.optional(),
  matched_name: text.optional(),
});

const legSchema = z.object({ trade_id: text, trade_type: text, product_id: text, amount: text, qty: text });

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
  detail: anyFields,
});
