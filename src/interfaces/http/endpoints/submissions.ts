import { z } from 'zod';
import { parse } from '../../../domain/fields.js';
import { ownHeadersIn } from '../../../features/imports/reading-options.js';
import { MIB } from '../../../features/imports/sheet/limits.js';
import { submissionOptionsSchema, submissionReportSchema } from '../../../features/submissions/schemas.js';
import { endpoint } from '../endpoint.js';
import { withUpload } from '../upload.js';
import { columnParameter } from './imports.js';

/** Less than an import may have, since the answer lists every row. */
const MAX_SUBMISSION_BYTES = 32 * MIB;

const { plan, distributor, encoding } = submissionOptionsSchema.shape;

const querySchema = z.strictObject({
  dry_run: z.stringbool().optional().describe('Say what would become of each row, and store nothing.'),
  plan,
  distributor: distributor.describe('The distributor of the rows that name none.'),
  column: columnParameter,
  encoding: encoding.describe('Detected unless given.'),
});

export const SUBMISSIONS = [
  endpoint({
    method: 'post',
    path: '/api/submissions',
    summary:
      "Place the orders of a distributor's CSV or xlsx file, or of a JSON array, until their day is fixed",
    roles: ['ops'],
    query: querySchema,
    body: 'file',
    response: submissionReportSchema,
    handle({ ledger, query, request, caller }) {
      const { column, dry_run: dryRun, ...flags } = parse(querySchema, query);
      const options = { ...flags, dryRun, ...ownHeadersIn(column?.split('\n')) };
      return withUpload(request, MAX_SUBMISSION_BYTES, (content) =>
        ledger.submit({ ...options, content, dealing: 'order' }, caller),
      );
    },
  }),
];
