import { z } from 'zod';
import { LedgerError } from '../../../domain/errors.js';
import { parse } from '../../../domain/fields.js';
import { statusSchema } from '../../../features/operations/status-schema.js';
import { endpoint } from '../endpoint.js';
import { text } from '../schemas/common.js';
import { say } from '../wording.js';

const rebuildSchema = z.strictObject({
  name: text.max(32).optional().describe('`core`, `reference` or `risk`. Default: all three.'),
  discard_newer: z
    .boolean()
    .optional()
    .describe('Drops the rows of events that the log has lost, after saving them to a file on the server.'),
});

export const OPERATIONS = [
  endpoint({
    method: 'get',
    path: '/api/status',
    summary: "The stores, each projection's lag, failed risk checks and overdue orders",
    roles: ['ops', 'auditor'],
    response: statusSchema,
    handle: ({ ledger }) => ledger.status(),
  }),
  endpoint({
    method: 'post',
    path: '/api/rebuild',
    summary: 'Rebuild the embedded tables from the log, while they go on serving',
    roles: ['ops'],
    body: rebuildSchema,
    response: z.object({
      engine: text,
      projections: z.array(z.object({ name: text, position: z.int() })),
      discarded: z
        .object({ file: text, rows: z.int(), tables: z.record(text, z.int()), groups: z.array(text) })
        .nullable()
        .describe('The rows that the log did not give, and the file that now holds them.'),
      seconds: z.number(),
    }),
    async handle({ ledger, body, caller }) {
      const { tables, logger } = ledger.services;
      const request = parse(rebuildSchema, body);
      if (tables.engine === 'mysql') {
        const message = say.rebuildByCommand();
        throw new LedgerError('STATE_CONFLICT', message);
      }
      logger.info({ actor: caller.actor, trace_id: caller.traceId }, 'rebuild requested');
      return ledger.rebuild({ name: request.name, discardNewer: request.discard_newer }, caller);
    },
  }),
];
