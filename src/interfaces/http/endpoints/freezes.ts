import { freezeSchema } from '../../../domain/kinds/freeze/events.js';
import { pageQuerySchema } from '../../../domain/paging.js';
import { endpoint } from '../endpoint.js';
import { keyed, keyHeader } from '../idempotency-key.js';
import { freezeViewSchema } from '../schemas/accounts.js';
import { pageSchema } from '../schemas/common.js';

export const FREEZES = [
  endpoint({
    method: 'get',
    path: '/api/customers/{id}/freezes',
    summary: "An account's freezes, released ones included",
    roles: ['ops', 'risk_officer', 'auditor'],
    query: pageQuerySchema,
    response: pageSchema(freezeViewSchema),
    handle: ({ ledger, params, query }) => ledger.freezes(params.id, query),
  }),
  endpoint({
    method: 'post',
    path: '/api/customers/{id}/freezes',
    summary: 'Freeze shares of one holding',
    roles: ['ops', 'risk_officer'],
    headers: keyHeader,
    body: freezeSchema,
    status: 201,
    response: freezeViewSchema,
    handle: (call) => call.ledger.freeze(call.params.id, keyed(call), call.caller),
  }),
  endpoint({
    method: 'post',
    path: '/api/customers/{id}/freezes/{freeze_id}/release',
    summary: 'Release frozen shares',
    roles: ['ops', 'risk_officer'],
    response: freezeViewSchema,
    handle: ({ ledger, params, caller }) => ledger.release(params.id, params.freeze_id, caller),
  }),
];
