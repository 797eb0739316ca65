import { columnsOf } from '../../answers/csv-output.js';
import { customerSchema } from '../../domain/account/requests.js';
import { groupResultSchema } from '../../domain/account/result.js';
import { holdingViewSchema, lotViewSchema } from '../../domain/account/views.js';
import { holdingsQuerySchema } from '../../ledger/holdings.js';
import { pageQuerySchema } from '../../runtime/paging.js';
import { customerItemSchema } from '../../tables/queries/items.js';
import { ROLES, STAFF_ROLES } from '../../auth/context.js';
import { endpoint } from '../endpoint.js';
import { pageSchema, TRADE_COLUMNS } from '../schemas/common.js';

const ownAccount = { roles: ROLES, owner: ({ params }: { params: { id: string } }) => params.id };

export const CUSTOMERS = [
  endpoint({
    method: 'get',
    path: '/api/customers',
    summary: 'All customers, by id',
    roles: STAFF_ROLES,
    query: pageQuerySchema,
    response: pageSchema(customerItemSchema),
    handle: ({ ledger, query }) => ledger.customers(query),
  }),
  endpoint({
    method: 'get',
    path: '/api/customers/{id}',
    summary: 'A customer and their risk assessment',
    ...ownAccount,
    response: customerItemSchema,
    handle: ({ ledger, params }) => ledger.customer(params.id),
  }),
  endpoint({
    method: 'put',
    path: '/api/customers/{id}',
    summary: 'Open an account, rename it or renew its assessment',
    roles: ['trader', 'ops'],
    body: customerSchema,
    response: customerItemSchema,
    handle: ({ ledger, params, body, caller }) => ledger.putCustomer(params.id, body, caller),
  }),
  endpoint({
    method: 'get',
    path: '/api/customers/{id}/holdings',
    summary: 'Holdings, valued at the latest NAVs or as of a date',
    ...ownAccount,
    query: holdingsQuerySchema,
    response: pageSchema(holdingViewSchema),
    csv: { name: 'holdings', columns: columnsOf(holdingViewSchema) },
    handle: ({ ledger, params, query }) => ledger.holdings(params.id, query),
  }),
  endpoint({
    method: 'get',
    path: '/api/customers/{id}/lots',
    summary: 'Open lots, in the order in which they would be redeemed',
    ...ownAccount,
    query: holdingsQuerySchema,
    response: pageSchema(lotViewSchema),
    csv: { name: 'lots', columns: columnsOf(lotViewSchema) },
    handle: ({ ledger, params, query }) => ledger.lots(params.id, query),
  }),
  endpoint({
    method: 'get',
    path: '/api/customers/{id}/trades',
    summary: 'Trades and orders, newest first',
    ...ownAccount,
    query: pageQuerySchema,
    response: pageSchema(groupResultSchema),
    csv: { name: 'trades', columns: TRADE_COLUMNS },
    handle: ({ ledger, params, query }) => ledger.trades(params.id, query),
  }),
];
