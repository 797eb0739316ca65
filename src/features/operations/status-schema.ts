import { z } from 'zod';
import { messageSchema } from '../../domain/issues.js';
import { webhookStatusSchema } from '../webhooks/status-schema.js';
import { stuckTransferSchema } from '../../stores/tables/queries/items.js';
import { setupSchema } from '../setup/schemas.js';

const count = z.number().int().min(0);
const error = z.string().nullable();
const error_i18n = messageSchema.nullable();

const store = <const Kind extends string>(
  ...kinds: [Kind, ...Kind[]]
): z.ZodObject<{
  kind: z.ZodEnum<{ [K in Kind]: K }>;
  up: z.ZodBoolean;
  error: typeof error;
  error_i18n: typeof error_i18n;
}> => z.object({ kind: z.enum(kinds), up: z.boolean(), error, error_i18n });

const projectionSchema = z.object({
  name: z.string(),
  position: z.number().int().nullable().describe('Of the last event read, or -1 before the first.'),
  lag: count.nullable().describe('Events still to apply. On EventStoreDB, counting stops at 2,000.'),
  error,
  error_i18n,
  lost_rows: error.describe(
    'What a quick look found missing from its tables. Only `verify` looks at every row.',
  ),
  lost_rows_i18n: error_i18n,
});

export const statusSchema = z.object({
  ok: z.boolean().describe('Whether `problems` is empty. Lag alone is no problem.'),
  problems: z.array(z.string()).describe('What needs an operator, and what to do.'),
  problems_i18n: z.array(messageSchema),
  setup: setupSchema
    .nullable()
    .describe(
      'What the ledger still lacks before it can take orders, which is not among `problems`. Null if the log cannot be read.',
    ),
  stores: z.object({
    log: store('embedded', 'eventstore'),
    tables: store('sqlite', 'mysql'),
    redis: store('redis').nullable().describe('Null unless REDIS_URL is set.'),
  }),
  restore_unfinished: z.boolean(),
  projections: z.array(projectionSchema),
  damaged_streams: z
    .array(
      z.object({ stream: z.string(), revision: count, problem: z.string(), problem_i18n: messageSchema }),
    )
    .describe('Streams that cannot be read from that revision on. Every other stream goes on.'),
  foreign_streams: z
    .array(z.string())
    .describe("The first 20 streams, named like the ledger's, whose events another application wrote."),
  failed_risk_checks: count
    .nullable()
    .describe('Like the orders: as far as the risk projection has got, and null if it cannot be read.'),
  pending_orders: count.nullable(),
  overdue_orders: count.nullable(),
  transfers_in_transit: count.nullable(),
  stuck_transfers: z
    .array(stuckTransferSchema)
    .describe('The 10 oldest of those that have been in transit for a minute or more.'),
  overdue_actions: z
    .array(
      z.object({
        product_id: z.string(),
        kind: z.enum(['dividend', 'split']),
        ex_date: z.string(),
        status: z.enum(['declared', 'recorded']),
      }),
    )
    .describe(
      'Dividends and splits that should have been run by now, or whose run has not reached every holding.',
    ),
  webhook: webhookStatusSchema
    .nullable()
    .describe('Null unless WEBHOOK_URL is set, here or in a running server.'),
  policy_mismatch: z.array(z.string()).describe('Settings of this process that differ from the policy.'),
  clock_skew_seconds: z
    .number()
    .int()
    .describe(
      "How far this node's clock is seen to be ahead of the log's, or behind. Zero within five minutes.",
    ),
  queue_depth: count.describe('Commands and reads that wait in this process.'),
});

export type Status = z.output<typeof statusSchema>;
