import { parse } from '../../../domain/fields.js';
import { movementFilter } from '../../../stores/tables/queries/filters.js';
import { movementItemSchema } from '../../../stores/tables/queries/items.js';
import { ROLES, STAFF_ROLES } from '../../auth/context.js';
import { columnsOf } from '../../responses/csv-output.js';
import { endpoint } from '../endpoint.js';
import { pageSchema } from '../schemas/common.js';

const list = {
  method: 'get',
  response: pageSchema(movementItemSchema),
  csv: { name: 'movements', columns: columnsOf(movementItemSchema) },
} as const;

const ownFilter = movementFilter.omit({ customer_id: true });

export const MOVEMENTS = [
  endpoint({
    ...list,
    path: '/api/movements',
    summary: 'The movements that are not trades, across accounts, newest first',
    roles: STAFF_ROLES,
    query: movementFilter,
    handle: ({ ledger, query }) => ledger.movements(query),
  }),
  endpoint({
    ...list,
    path: '/api/customers/{id}/movements',
    summary: "An account's dividends, splits, carries, transfers, reversals and adjustments, newest first",
    roles: ROLES,
    owner: ({ params }) => params.id,
    query: ownFilter,
    async handle({ ledger, params, query }) {
      const { customer_id } = await ledger.customer(params.id);
      return ledger.movements({ ...parse(ownFilter, query), customer_id });
    },
  }),
];
