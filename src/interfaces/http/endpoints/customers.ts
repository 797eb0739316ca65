import { z } from 'zod';
import { DIRECT } from '../../../domain/units.js';
import { statusChangeSchema } from '../../../domain/kinds/account-status/events.js';
import { etagOf } from '../../../domain/kinds/customer/etag.js';
import { customerSchema } from '../../../domain/kinds/customer/events.js';
import type { CustomerView } from '../../../domain/kinds/customer/kind.js';
import { dividendChoiceSchema } from '../../../domain/kinds/dividend/events.js';
import { groupResultSchema } from '../../../domain/kinds/trade/result.js';
import { pageQuerySchema } from '../../../domain/paging.js';
import { holdingViewSchema, lotViewSchema } from '../../../domain/views/holdings.js';
import { holdingsQuerySchema } from '../../../ledger/holdings.js';
import { customerFilter } from '../../../stores/tables/queries/filters.js';
import { customerItemSchema } from '../../../stores/tables/queries/items.js';
import { checkMayDealAt, checkRole, hasRole } from '../../auth/access.js';
import { ROLES, STAFF_ROLES } from '../../auth/context.js';
import { say } from '../../auth/wording.js';
import { columnsOf } from '../../responses/csv-output.js';
import { HOLDINGS_CSV } from '../../responses/holdings-csv.js';
import { RESULTS_CSV } from '../../responses/trade-csv.js';
import { resultsFor } from '../../responses/visible-result.js';
import { endpoint } from '../endpoint.js';
import { untilHangUp } from '../hang-up.js';
import { Reply } from '../reply.js';
import { customerViewSchema, dividendChoiceViewSchema } from '../schemas/accounts.js';
import { pageSchema } from '../schemas/common.js';

const ownAccount = { roles: ROLES, owner: ({ params }: { params: { id: string } }) => params.id };

const preconditionHeaders = z.object({
  'If-Match': z.string().optional().describe('The `ETag` of the customer as it was read. Else 412.'),
  'If-None-Match': z.string().optional().describe('`*` only opens an account. If it exists, 412.'),
});

const withEtag = (customer: CustomerView): Reply => new Reply(200, customer, { ETag: etagOf(customer) });

export const CUSTOMERS = [
  endpoint({
    method: 'get',
    path: '/api/customers',
    summary: 'All customers by id, or those that a search finds',
    roles: STAFF_ROLES,
    query: customerFilter,
    response: pageSchema(customerItemSchema),
    handle: ({ ledger, query }) => ledger.customers(query),
  }),
  endpoint({
    method: 'get',
    path: '/api/customers/{id}',
    summary: 'A customer, their risk assessment and the status of their account, with an ETag',
    ...ownAccount,
    response: customerViewSchema,
    handle: async ({ ledger, params }) => withEtag(await ledger.customer(params.id)),
  }),
  endpoint({
    method: 'put',
    path: '/api/customers/{id}',
    summary: 'Open an account, or change its name, holder type or assessment',
    roles: ['trader', 'ops'],
    headers: preconditionHeaders,
    body: customerSchema,
    response: customerViewSchema,
    async handle({ ledger, params, body, caller, request: { headers } }) {
      const precondition = { ifMatch: headers['if-match'], ifNoneMatch: headers['if-none-match'] };
      return withEtag(await ledger.putCustomer(params.id, body, caller, precondition));
    },
  }),
  endpoint({
    method: 'put',
    path: '/api/customers/{id}/status',
    summary: 'Freeze an account, close it, or make it active again. Only ops may close or reopen one',
    roles: ['ops', 'risk_officer'],
    body: statusChangeSchema,
    response: customerViewSchema,
    async handle({ ledger, auth, params, body, caller }) {
      if (body.status === 'closed' || (await ledger.customer(params.id)).status === 'closed')
        checkRole(auth, ['ops'], say.closing());
      return withEtag(await ledger.setAccountStatus(params.id, body, caller));
    },
  }),
  endpoint({
    method: 'put',
    path: '/api/customers/{id}/dividend-method',
    summary: 'Choose cash or reinvestment for the dividends of one holding that go ex after today',
    ...ownAccount,
    roles: ['trader', 'ops', 'customer'],
    body: dividendChoiceSchema,
    response: dividendChoiceViewSchema,
    handle({ ledger, auth, params, body, caller }) {
      if (!hasRole(auth, ['ops'])) checkMayDealAt(auth, body.distributor_id ?? DIRECT);
      return ledger.setDividendMethod(params.id, body, caller);
    },
  }),
  endpoint({
    method: 'get',
    path: '/api/customers/{id}/holdings',
    summary: 'Holdings, valued at the latest NAVs or as of a date',
    ...ownAccount,
    query: holdingsQuerySchema,
    response: pageSchema(holdingViewSchema),
    csv: { name: 'holdings', ...HOLDINGS_CSV },
    handle: ({ ledger, params, query, request }) => ledger.holdings(params.id, query, untilHangUp(request)),
  }),
  endpoint({
    method: 'get',
    path: '/api/customers/{id}/lots',
    summary: 'Open lots, in the order in which they would be redeemed',
    ...ownAccount,
    query: holdingsQuerySchema,
    response: pageSchema(lotViewSchema),
    csv: { name: 'lots', columns: columnsOf(lotViewSchema) },
    handle: ({ ledger, params, query, request }) => ledger.lots(params.id, query, untilHangUp(request)),
  }),
  endpoint({
    method: 'get',
    path: '/api/customers/{id}/trades',
    summary: 'Trades and orders, newest first',
    ...ownAccount,
    query: pageQuerySchema,
    response: pageSchema(groupResultSchema),
    csv: { name: 'trades', ...RESULTS_CSV },
    handle: async ({ ledger, auth, params, query }) =>
      resultsFor(auth, await ledger.trades(params.id, query)),
  }),
];
