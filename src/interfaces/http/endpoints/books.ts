import { periodSchema } from '../../../features/audit/schemas.js';
import {
  registerQuerySchema,
  registerSchema,
  settlementQuerySchema,
  settlementSchema,
  statementSchema,
} from '../../../features/books/schemas.js';
import { ROLES } from '../../auth/context.js';
import { REGISTER_CSV, SETTLEMENT_CSV, STATEMENT_CSV } from '../../responses/books-csv.js';
import { endpoint } from '../endpoint.js';
import { untilHangUp } from '../hang-up.js';

export const BOOKS = [
  endpoint({
    method: 'get',
    path: '/api/customers/{id}/statement',
    summary: "A customer's opening and closing shares for a period, and every movement between",
    roles: ROLES,
    owner: ({ params }) => params.id,
    query: periodSchema,
    response: statementSchema,
    csv: { name: 'statement', isWhole: true, ...STATEMENT_CSV },
    handle: ({ ledger, params, query, request }) => ledger.statement(params.id, query, untilHangUp(request)),
  }),
  endpoint({
    method: 'get',
    path: '/api/products/{id}/register',
    summary: "A fund's holders, now or as of a date",
    roles: ['auditor', 'ops'],
    query: registerQuerySchema,
    response: registerSchema,
    csv: { name: 'register', ...REGISTER_CSV },
    handle: ({ ledger, params, query, request }) => ledger.register(params.id, query, untilHangUp(request)),
  }),
  endpoint({
    method: 'get',
    path: '/api/settlement',
    summary: 'What each fund receives and pays on a value date',
    roles: ['auditor', 'ops'],
    query: settlementQuerySchema,
    response: settlementSchema,
    csv: { name: 'settlement', isWhole: true, ...SETTLEMENT_CSV },
    handle: ({ ledger, query, request }) => ledger.settlement(query, untilHangUp(request)),
  }),
];
