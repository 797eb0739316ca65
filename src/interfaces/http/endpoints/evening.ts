import { z } from 'zod';
import {
  closingSchema,
  correctionSchema,
  eveningQuerySchema,
  eveningSchema,
  signOffSchema,
} from '../../../features/evening/schemas.js';
import { ADJUSTMENT_COLUMNS } from '../../../features/imports/schemas.js';
import { endpoint } from '../endpoint.js';
import { untilHangUp } from '../hang-up.js';

export const EVENING = [
  endpoint({
    method: 'get',
    path: '/api/evening',
    summary: 'What is done and what is still owed for a trade date, step by step',
    roles: ['ops', 'auditor'],
    query: eveningQuerySchema,
    response: eveningSchema,
    handle: ({ ledger, query }) => ledger.evening(query),
  }),
  endpoint({
    method: 'post',
    path: '/api/evening/sign-offs',
    summary: 'Record that files have come or gone, or that a settlement was sent, or take that back',
    roles: ['ops'],
    body: signOffSchema,
    response: eveningSchema,
    handle: ({ ledger, body, caller }) => ledger.signOff(body, caller),
  }),
  endpoint({
    method: 'get',
    path: '/api/products/{id}/correction',
    summary:
      "The adjustments and the cash that a fund's corrected NAVs call for. Its CSV is an adjustments file",
    roles: ['ops', 'auditor'],
    response: correctionSchema,
    csv: {
      name: 'adjustments',
      columns: ADJUSTMENT_COLUMNS,
      rowsIn: ({ adjustments }) => adjustments,
      isWhole: true,
    },
    handle: ({ ledger, params, caller, request }) =>
      ledger.correction(params.id, { ...caller, ...untilHangUp(request) }),
  }),
  endpoint({
    method: 'post',
    path: '/api/products/{id}/correction/close',
    summary: "Record that a fund's correction is settled, its cash included",
    roles: ['ops'],
    body: closingSchema,
    response: z.object({ closed: z.boolean().describe('False if no correction was open.') }),
    handle: ({ ledger, params, body, caller }) => ledger.closeCorrection(params.id, body, caller),
  }),
];
