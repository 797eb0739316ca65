import { z } from 'zod';
import { LedgerError } from '../../../domain/errors.js';
import { parse } from '../../../domain/fields.js';
import { statusSchema } from '../../../features/operations/status-schema.js';
import {
  verificationRunSchema,
  type VerificationRun,
} from '../../../features/operations/verification-run.js';
import type { AuthContext } from '../../auth/context.js';
import { endpoint } from '../endpoint.js';
import { differencesFor } from '../redaction.js';
import { text } from '../schemas/common.js';
import { say } from '../wording.js';

const sealField = z.record(text, z.unknown()).optional();

const sealsSchema = z.strictObject({
  seal: sealField.describe('What `fund-ledger seal --json` printed. The history must still start with it.'),
  since: sealField.describe(
    'Such a seal, of a history that has been verified. Only what came after it is checked.',
  ),
});

const rebuildSchema = z.strictObject({
  name: text.max(32).optional().describe('`core`, `reference` or `risk`. Default: all three.'),
  discard_newer: z
    .boolean()
    .optional()
    .describe('Drops the rows of events that the log has lost, after saving them to a file on the server.'),
});

function runFor(auth: AuthContext, run: VerificationRun): VerificationRun {
  const { result } = run;
  return {
    ...run,
    result: result && { ...result, discrepancies: [...differencesFor(auth, result.discrepancies)] },
  };
}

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
    path: '/api/verification',
    summary: 'Start checking every hash, decision, balance and table row, unless this server is doing so',
    roles: ['ops', 'auditor'],
    body: sealsSchema,
    response: verificationRunSchema,
    handle: ({ ledger, auth, caller, body }) => runFor(auth, ledger.startVerification(caller, body)),
  }),
  endpoint({
    method: 'get',
    path: '/api/verification',
    summary: "The progress or the findings of this server's last verification",
    roles: ['ops', 'auditor'],
    response: verificationRunSchema,
    handle: ({ ledger, auth }) => runFor(auth, ledger.verification()),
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
        throw new LedgerError('STATE_CONFLICT', say.rebuildByCommand());
      }
      logger.info({ actor: caller.actor, trace_id: caller.traceId }, 'rebuild requested');
      return ledger.rebuild({ name: request.name, discardNewer: request.discard_newer }, caller);
    },
  }),
];
