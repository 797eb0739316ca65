import { z } from 'zod';
import { RULE_IDS } from '../../domain/account/events.js';
import { ALERT_DECISIONS, TRADE_TYPES } from '../../domain/account/requests.js';
import { dateField, idField, keyField } from '../../domain/fields.js';

// Every filter also reads a URL's query string, where all values are text.

export const GROUP_STATUSES = ['pending', 'completed', 'blocked', 'cancelled', 'failed', 'expired'] as const;
export const ALERT_STATUSES = ['open', ...ALERT_DECISIONS] as const;

const MAX_LIMIT = 1000;
const LIMIT_RULE = `must be a whole number from 1 to ${MAX_LIMIT}`;

export const pageFilter = z.strictObject({
  cursor: z.string().max(512).optional(),
  limit: z.coerce
    .number<number | string>(LIMIT_RULE)
    .int(LIMIT_RULE)
    .min(1, LIMIT_RULE)
    .max(MAX_LIMIT, LIMIT_RULE)
    .default(100),
});

/** Both days are included. */
const datedFilter = pageFilter.extend({
  customer_id: idField.optional(),
  from: dateField.optional(),
  to: dateField.optional(),
});

export const groupFilter = datedFilter.extend({
  status: z.enum(GROUP_STATUSES).optional(),
  product_id: idField.optional(),
  trade_type: z.enum(TRADE_TYPES).optional(),
});

export const pendingOrderFilter = pageFilter.extend({ through: dateField.optional() });

export const alertFilter = datedFilter.extend({
  status: z.enum(ALERT_STATUSES).optional(),
  rule: z.enum(RULE_IDS).optional(),
});

export const auditFilter = datedFilter.extend({
  group_id: keyField.optional(),
  trace_id: keyField.optional(),
});

export type PageFilter = z.input<typeof pageFilter>;
export type GroupFilter = z.input<typeof groupFilter>;
export type PendingOrderFilter = z.input<typeof pendingOrderFilter>;
export type AlertFilter = z.input<typeof alertFilter>;
export type AuditFilter = z.input<typeof auditFilter>;
