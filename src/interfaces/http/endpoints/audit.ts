import { z } from 'zod';
import { REPORT_COLUMNS } from '../../../features/audit/questions/report.js';
import { eventPageSchema, eventQuerySchema, reportQuerySchema } from '../../../features/audit/schemas.js';
import { auditFilter } from '../../../stores/tables/queries/filters.js';
import { auditItemSchema } from '../../../stores/tables/queries/items.js';
import { columnsOf } from '../../responses/csv-output.js';
import { endpoint } from '../endpoint.js';
import { untilHangUp } from '../hang-up.js';
import { eventsFor } from '../redaction.js';
import { pageSchema, text } from '../schemas/common.js';

const fundReportSchema = z.record(z.enum(REPORT_COLUMNS), text);

export const AUDIT = [
  endpoint({
    method: 'get',
    path: '/api/events',
    summary: 'The log in order, from a cursor, in whole decisions',
    roles: ['auditor', 'ops'],
    query: eventQuerySchema,
    response: eventPageSchema,
    async handle({ ledger, auth, query }) {
      const page = await ledger.events(query);
      return { ...page, items: eventsFor(auth, page.items) };
    },
  }),
  endpoint({
    method: 'get',
    path: '/api/audit',
    summary: 'The audit log, newest first',
    roles: ['auditor'],
    query: auditFilter,
    response: pageSchema(auditItemSchema),
    csv: { name: 'audit-log', columns: columnsOf(auditItemSchema) },
    handle: ({ ledger, query }) => ledger.auditLog(query),
  }),
  endpoint({
    method: 'get',
    path: '/api/report',
    summary: 'Control totals for each fund, over a period of trade dates',
    roles: ['auditor', 'ops'],
    query: reportQuerySchema,
    response: z.object({ from: text, to: text, pending_orders: z.int(), funds: z.array(fundReportSchema) }),
    csv: { name: 'report', columns: REPORT_COLUMNS, rowsIn: ({ funds }) => funds, isWhole: true },
    handle: ({ ledger, query, request }) => ledger.report(query, untilHangUp(request)),
  }),
];
