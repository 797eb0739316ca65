import { z } from 'zod';
import { parse } from '../../../domain/fields.js';
import { ownHeadersIn } from '../../../features/imports/reading-options.js';
import { IMPORT_KINDS, importOptionsSchema, importReportSchema } from '../../../features/imports/schemas.js';
import { MAX_FILE_BYTES } from '../../../features/imports/sheet/limits.js';
import { endpoint } from '../endpoint.js';
import { untilHangUp } from '../hang-up.js';
import { importReportFor } from '../redaction.js';
import { withUpload } from '../upload.js';

const { kind, plan, product, distributor, heldSince, encoding, fileName } = importOptionsSchema.shape;
const flag = z.stringbool().optional();

export const columnParameter = z
  .string()
  .optional()
  .describe(
    "Reads a column under the file's own header, as in `nav=净值`, or passes over one, as in `ignore=状态`. Repeat it, or give one on each line.",
  );

const querySchema = z.strictObject({
  dry_run: flag.describe('Check the file and preview it, but store nothing.'),
  plan,
  product: product.describe('The fund of the navs, dividends, splits or income that name none.'),
  distributor: distributor.describe('The distributor of the rows that name none, in a file about holdings.'),
  held_since: heldSince.describe('The confirmed_at of the holdings that have none.'),
  correct: flag.describe('Consent to changing a NAV or a row of income that is already recorded.'),
  force: flag.describe(
    'Consent to what looks like a slip, such as a NAV that jumps or a date in closed books. The refusal says when it would help.',
  ),
  trading_days: flag.describe('The calendar lists the days on which the market is open.'),
  column: columnParameter,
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
    async handle({ ledger, auth, params, query, request, caller }) {
      const {
        dry_run: dryRun,
        file_name: fileName,
        held_since: since,
        trading_days: tradingDays,
        column,
        ...flags
      } = parse(querySchema, query);
      const options = {
        ...parse(z.object({ kind }), params),
        ...flags,
        dryRun,
        fileName,
        heldSince: since,
        tradingDays,
        ...ownHeadersIn(column?.split('\n')),
      };
      const report = await withUpload(request, MAX_FILE_BYTES, (content) =>
        ledger.importFile({ ...options, content }, { ...caller, ...untilHangUp(request) }),
      );
      return importReportFor(auth, report);
    },
  }),
];
