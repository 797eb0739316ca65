import { z } from 'zod';
import { parse } from '../../../domain/fields.js';
import { FILE_KINDS } from '../../../features/imports/schemas.js';
import { templateSchema } from '../../../features/imports/templates.js';
import { fileKindSchema } from '../../../features/setup/file-kinds.js';
import { setupSchema } from '../../../features/setup/schemas.js';
import { STAFF_ROLES } from '../../auth/context.js';
import { templateCsv } from '../../responses/template-csv.js';
import { endpoint } from '../endpoint.js';
import { languageOf } from '../language.js';
import { Reply } from '../reply.js';

export const SETUP = [
  endpoint({
    method: 'get',
    path: '/api/setup',
    summary: 'What the ledger still lacks before it can take and confirm orders, in order',
    roles: STAFF_ROLES,
    response: setupSchema,
    handle: ({ ledger }) => ledger.setup(),
  }),
  endpoint({
    method: 'get',
    path: '/api/templates/{kind}',
    summary: `The columns of a kind of file, and what each takes: ${FILE_KINDS.join(', ')}`,
    roles: STAFF_ROLES,
    response: templateSchema,
    handle: ({ ledger, params }) => ledger.template(parse(fileKindSchema, params).kind),
  }),
  endpoint({
    method: 'get',
    path: '/api/templates/{kind}/csv',
    summary: 'An empty file of that kind to fill in, with its headers in the language of Accept-Language',
    roles: STAFF_ROLES,
    response: z.string(),
    contentType: 'text/csv',
    async handle({ ledger, params, request }) {
      const { kind } = parse(fileKindSchema, params);
      return new Reply(200, await templateCsv(await ledger.template(kind), languageOf(request)), {
        'Content-Type': 'text/csv; charset=utf-8',
        'Content-Disposition': `attachment; filename="${kind}.csv"`,
      });
    },
  }),
];
