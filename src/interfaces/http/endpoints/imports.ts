import type { IncomingMessage } from 'node:http';
import { z } from 'zod';
import { LedgerError, validationFailed } from '../../../domain/errors.js';
import { parse } from '../../../domain/fields.js';
import type { ImportRequest } from '../../../features/imports/importer.js';
import { IMPORT_KINDS, importOptionsSchema, importReportSchema } from '../../../features/imports/schemas.js';
import { MAX_FILE_BYTES, MAX_JSON_BYTES } from '../../../features/imports/sheet/limits.js';
import { endpoint } from '../endpoint.js';
import { untilHangUp } from '../hang-up.js';
import { isJson, readBody } from '../request.js';

/** A file is held in memory whole, so this bounds the process. */
const MAX_RUNNING_IMPORTS = 4;
let running = 0;

const { kind, product, encoding, fileName } = importOptionsSchema.shape;
const flag = z.stringbool().optional();

const querySchema = z.strictObject({
  dry_run: flag.describe('Check the file and preview it, but store nothing.'),
  product: product.describe('The fund of a NAV file that names none.'),
  correct: flag.describe('Consent to changing a NAV that is already recorded.'),
  force: flag.describe('Consent to a newest NAV more than 25% from the one before.'),
  encoding: encoding.describe('Detected unless given.'),
  file_name: fileName.describe('For the audit log.'),
});

export const IMPORTS = [
  endpoint({
    method: 'post',
    path: '/api/import/{kind}',
    summary: `Import a CSV or xlsx file, or a JSON array of rows: ${IMPORT_KINDS.join(', ')}`,
    roles: ['ops'],
    query: querySchema,
    body: 'file',
    response: importReportSchema,
    async handle({ ledger, params, query, request, caller }) {
      const { dry_run: dryRun, file_name: fileName, ...flags } = parse(querySchema, query);
      const options = { ...parse(z.object({ kind }), params), ...flags, dryRun, fileName };
      if (running >= MAX_RUNNING_IMPORTS) {
        throw new LedgerError(
          'BUSY',
          `${MAX_RUNNING_IMPORTS} imports are running. Retry when one has ended.`,
        );
      }
      running++;
      try {
        const content = await contentOf(request);
        return await ledger.importFile({ ...options, content }, { ...caller, ...untilHangUp(request) });
      } finally {
        running--;
      }
    },
  }),
];

/** The importer tells the format from the content, and refuses what is neither bytes nor rows. */
async function contentOf(request: IncomingMessage): Promise<ImportRequest['content']> {
  if (/^multipart\//i.test(request.headers['content-type'] ?? '')) {
    const message = 'must not be a form. Send the file itself as the body: curl --data-binary @FILE';
    throw validationFailed({ field: 'Content-Type', message });
  }
  return (await readBody(
    request,
    isJson(request) ? MAX_JSON_BYTES : MAX_FILE_BYTES,
  )) as ImportRequest['content'];
}
