import { z } from 'zod';
import { MOVEMENT_KINDS } from '../../../../projections/core/movements.js';
import { dateField, idField, keyField, nameField } from '../../../domain/fields.js';
import { ALERT_DECISIONS, RULE_IDS } from '../../../domain/kinds/alert/events.js';
import { GROUP_STATUSES } from '../../../domain/kinds/trade/group.js';
import { TRADE_TYPES } from '../../../domain/kinds/trade/requests.js';
import { pageQuerySchema } from '../../../domain/paging.js';

// Every filter also reads a URL's query string, where all values are text.

export { MOVEMENT_KINDS };

export const ALERT_STATUSES = ['open', ...ALERT_DECISIONS] as const;

/** Both days are included. */
const datedFilter = pageQuerySchema.extend({
  customer_id: idField.optional(),
  from: dateField.optional(),
  to: dateField.optional(),
});

export const groupFilter = datedFilter.extend({
  status: z.enum(GROUP_STATUSES).optional(),
  product_id: idField.optional(),
  distributor_id: idField.optional(),
  trade_type: z.enum(TRADE_TYPES).optional(),
});

export const movementFilter = datedFilter.extend({
  kind: z.enum(MOVEMENT_KINDS).optional(),
  product_id: idField.optional(),
  distributor_id: idField.optional(),
});

export const customerFilter = pageQuerySchema.extend({
  search: z
    .string()
    .min(1)
    .max(200)
    .optional()
    .describe('A part of a name, or the start of an id. Case, width, spaces and punctuation do not count.'),
});

export const dayFilter = pageQuerySchema.extend({ date: dateField });

export const alertFilter = datedFilter.extend({
  status: z.enum(ALERT_STATUSES).optional(),
  rule: z.enum(RULE_IDS).optional(),
});

export const auditFilter = datedFilter.extend({
  group_id: keyField.optional(),
  trace_id: keyField.optional(),
  actor: nameField.optional().describe('Only what this actor did. The name must match exactly.'),
});

export type GroupFilter = z.input<typeof groupFilter>;
export type MovementFilter = z.input<typeof movementFilter>;
export type CustomerFilter = z.input<typeof customerFilter>;
export type DayFilter = z.input<typeof dayFilter>;
export type AlertFilter = z.input<typeof alertFilter>;
export type AuditFilter = z.input<typeof auditFilter>;
