import { z } from 'zod';
import { dateField } from '../../domain/fields.js';
import { issueText, messageSchema } from '../../domain/issues.js';
import { anyResultSchema } from '../../domain/kinds/results.js';
import { pageFields } from '../../domain/paging.js';
import { isLedgerEventType } from '../../domain/recognise.js';
import type { EventView } from '../../ledger/groups.js';
import { readingShape } from '../imports/reading-options.js';
import { say } from './wording.js';

const text = z.string();

const CHECKS = [
  'chain',
  'decision',
  'conservation',
  'transfer',
  'catalog',
  'seal',
  'snapshot',
  'table',
] as const;

export const discrepancySchema = z.object({
  check: z.enum(CHECKS),
  stream: text.nullable(),
  revision: z.int().nullable(),
  customer_id: text.nullable(),
  group_id: text.nullable(),
  /** Such as `LotsDebited.lots[0].fee`, or `core_holding.qty`. */
  field: text,
  recorded: text.nullable(),
  expected: text.nullable(),
  message: text,
  message_i18n: messageSchema,
  /** The command that puts it right. */
  mend: text,
  mend_i18n: messageSchema,
});

export const eventViewSchema = z.object({
  id: text,
  stream: text,
  revision: z.int(),
  position: z.int(),
  type: text,
  data: z.unknown(),
  metadata: z.object({
    $correlationId: text,
    schema_version: z.int(),
    actor: text,
    trace_id: text,
    at: text,
    catalog_revision: z.int(),
    rules_version: z.int().optional(),
    index: z.int(),
    count: z.int(),
    hash: text,
  }),
}) satisfies z.ZodType<EventView>;

export const eventQuerySchema = z.strictObject({
  ...pageFields,
  without: text.optional().describe('Streams to leave out, separated by commas, such as a damaged one.'),
  type: text
    .refine((list) => list.split(',').every(isLedgerEventType), issueText(say.eventTypes()))
    .optional()
    .describe('The only types of event to give, separated by commas.'),
});

export const eventPageSchema = z.object({
  items: z.array(eventViewSchema),
  next: text.nullable(),
  /** Where to go on from, also once `next` is null. Null only while the log is empty. */
  cursor: text.nullable(),
});

/** A NAV that the trade or the reinvestment was priced at, and that has been corrected since. */
const correctionSchema = z.object({
  product_id: text,
  nav_date: text,
  priced_nav: text,
  corrected_nav: text,
  corrected_at: text,
  corrected_by: text,
});

/** `unpaid_income` is `unpaid_before` and the days' income, less `paid_by_trades`. */
const incomeWorkingSchema = z.object({
  product_id: text,
  /** What the last carry left unpaid. */
  unpaid_before: text,
  /** `base` is the shares that earned on `from`, with the unpaid income if the fund compounds. */
  days: z.array(
    z.object({ from: text, date: text, income_per_10000: text, earning_qty: text, base: text, income: text }),
  ),
  paid_by_trades: text,
  unpaid_income: text,
});

export const replaySchema = z.object({
  ok: z.boolean(),
  group_id: text,
  events: z.array(eventViewSchema),
  /** Null if the group's events are too damaged to give a result. */
  recorded: anyResultSchema.nullable(),
  /** Null if the rules refuse what was recorded. */
  recomputed: anyResultSchema.nullable(),
  differences: z.array(discrepancySchema),
  later_corrections: z.array(correctionSchema),
  income: incomeWorkingSchema
    .nullable()
    .describe("How a money fund's income was worked out, for a carry or a trade that settled some."),
});

export const periodSchema = z
  .strictObject({ from: dateField, to: dateField })
  .refine(({ from, to }) => from <= to, { path: ['to'], message: issueText(say.periodBackward()) });

export const sourceField = z
  .enum(['tables', 'log'])
  .default('tables')
  .describe('With `log`, the figures are added up from the whole log, and no table is read. That is slower.');

export const reportQuerySchema = periodSchema.safeExtend({ source: sourceField });

export const reconcileOptionsSchema = z.strictObject({
  as_of: dateField.optional(),
  ...readingShape,
});

export type Discrepancy = z.output<typeof discrepancySchema>;
export type EventQuery = z.input<typeof eventQuerySchema>;
export type EventPage = z.output<typeof eventPageSchema>;
export type Correction = z.output<typeof correctionSchema>;
export type IncomeWorking = z.output<typeof incomeWorkingSchema>;
export type Replay = z.output<typeof replaySchema>;
export type Period = z.input<typeof periodSchema>;
export type Source = z.output<typeof sourceField>;
export type ReportQuery = z.input<typeof reportQuerySchema>;
export type ReconcileOptions = z.input<typeof reconcileOptionsSchema>;
