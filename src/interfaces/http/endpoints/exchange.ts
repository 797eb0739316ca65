import { z } from 'zod';
import { nameField, parse } from '../../../domain/fields.js';
import {
  readReportSchema,
  readRequestSchema,
  writeRequestSchema,
} from '../../../features/exchange/schemas.js';
import { endpoint } from '../endpoint.js';
import { untilHangUp } from '../hang-up.js';

const readQuerySchema = z.strictObject({
  dry_run: z.stringbool().optional().describe('Say what would happen, and store nothing.'),
  plan: readRequestSchema.shape.plan,
  file_name: nameField.optional().describe('What the answer calls a file that is not in a zip.'),
});
const writeQuerySchema = writeRequestSchema.omit({ folder: true });

export const EXCHANGE = [
  endpoint({
    method: 'post',
    path: '/api/exchange',
    summary: "Answer the applications in a distributor's JR/T 0017 data file, or in a zip of its files",
    roles: ['ops'],
    query: readQuerySchema,
    body: 'file',
    response: readReportSchema,
    async handle({ ledger, query, request, caller }) {
      const { dry_run, plan, file_name } = parse(readQuerySchema, query);
      const { withReceivedFiles } = await import('../exchange-files.js');
      return withReceivedFiles(request, file_name, (path) =>
        ledger.readExchange({ paths: [path], dry_run, plan }, caller),
      );
    },
  }),
  endpoint({
    method: 'get',
    path: '/api/exchange',
    summary: "A distributor's JR/T 0017 files of a confirmation day, as a zip",
    roles: ['ops'],
    query: writeQuerySchema,
    response: z.string().meta({ format: 'binary' }),
    contentType: 'application/zip',
    async handle({ ledger, query, request }) {
      const day = parse(writeQuerySchema, query);
      const { zipReply } = await import('../exchange-files.js');
      return zipReply(`${day.distributor}-${day.date}.zip`, (folder) =>
        ledger.writeExchange({ ...day, folder, ...untilHangUp(request) }),
      );
    },
  }),
];
