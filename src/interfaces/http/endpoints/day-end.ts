import { RESULTS_CSV } from '../../responses/trade-csv.js';
import { STAFF_ROLES } from '../../auth/context.js';
import { carryReportSchema, carrySchema } from '../../../features/day-end/carry.js';
import { confirmationSchema } from '../../../features/day-end/confirm.js';
import { expiryReportSchema, expirySchema } from '../../../features/day-end/expire.js';
import { orderOutcomeSchema } from '../../../features/day-end/order-outcome.js';
import { confirmationReportSchema } from '../../../features/day-end/run-report.js';
import { dayFilter } from '../../../stores/tables/queries/filters.js';
import { endpoint } from '../endpoint.js';
import { untilHangUp } from '../hang-up.js';
import { pageSchema } from '../schemas/common.js';

export const DAY_END = [
  endpoint({
    method: 'post',
    path: '/api/confirmations',
    summary: 'The day-end run: give what goes ex, and confirm the pending orders, through a day',
    roles: ['ops'],
    body: confirmationSchema,
    response: confirmationReportSchema,
    handle: ({ ledger, body, caller, request }) =>
      ledger.confirm(body, { ...caller, ...untilHangUp(request) }),
  }),
  endpoint({
    method: 'get',
    path: '/api/confirmations',
    summary: "What became of a trade date's orders, by customer and then as placed",
    roles: STAFF_ROLES,
    query: dayFilter,
    response: pageSchema(orderOutcomeSchema),
    csv: { name: 'confirmations', ...RESULTS_CSV },
    handle: ({ ledger, query }) => ledger.confirmations(query),
  }),
  endpoint({
    method: 'post',
    path: '/api/carries',
    summary: "Turn the money funds' unpaid income through a day into shares",
    roles: ['ops'],
    body: carrySchema,
    response: carryReportSchema,
    handle: ({ ledger, body, caller, request }) => ledger.carry(body, { ...caller, ...untilHangUp(request) }),
  }),
  endpoint({
    method: 'post',
    path: '/api/expirations',
    summary: 'End the overdue orders, except those that a run could confirm now',
    roles: ['ops'],
    body: expirySchema,
    response: expiryReportSchema,
    handle: ({ ledger, body, caller, request }) =>
      ledger.expire(body, { ...caller, ...untilHangUp(request) }),
  }),
];
