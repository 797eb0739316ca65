import { z } from 'zod';
import { EXCHANGE_VERSIONS } from '../../../domain/catalog/events.js';
import { pageQuerySchema } from '../../../domain/paging.js';
import { STAFF_ROLES } from '../../auth/context.js';
import { columnsOf } from '../../responses/csv-output.js';
import { endpoint } from '../endpoint.js';
import { pageSchema, text } from '../schemas/common.js';

const distributorSchema = z.object({
  distributor_id: text,
  name: text,
  active: z.boolean().describe('One that is not active takes no new trades.'),
  exchange_version: z.enum(EXCHANGE_VERSIONS),
  assesses_customers: z.boolean().describe('It judges suitability itself, so the ledger does not.'),
});

export const DISTRIBUTORS = [
  endpoint({
    method: 'get',
    path: '/api/distributors',
    summary: 'All distributors, by id. `direct` is always among them',
    roles: STAFF_ROLES,
    query: pageQuerySchema,
    response: pageSchema(distributorSchema),
    csv: { name: 'distributors', columns: columnsOf(distributorSchema) },
    handle: ({ ledger, query }) => ledger.distributors(query),
  }),
  endpoint({
    method: 'get',
    path: '/api/distributors/{id}',
    summary: 'One distributor',
    roles: STAFF_ROLES,
    response: distributorSchema,
    handle: ({ ledger, params }) => ledger.distributor(params.id),
  }),
];
