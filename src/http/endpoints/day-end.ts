import { z } from 'zod';
import { STAFF_ROLES } from '../../auth/context.js';
import { confirmationSchema } from '../../day-end/confirm.js';
import { expiryReportSchema, expirySchema } from '../../day-end/expire.js';
import { confirmationReportSchema } from '../../day-end/run-report.js';
import { groupResultSchema } from '../../domain/account/result.js';
import { dateField, parse } from '../../domain/fields.js';
import { pageFields } from '../../paging.js';
import { endpoint } from '../endpoint.js';
import { pageSchema, TRADE_COLUMNS } from '../schemas/common.js';

const dayQuerySchema = z.strictObject({ date: dateField, ...pageFields });

export const DAY_END = [
  endpoint({
    method: 'post',
    path: '/api/confirmations',
    summary: 'The day-end run: confirm every pending order dated on or before a day',
    roles: ['ops'],
    body: confirmationSchema,
    response: confirmationReportSchema,
    handle: ({ ledger, body, caller }) => ledger.confirm(body, caller),
  }),
  endpoint({
    method: 'get',
    path: '/api/confirmations',
    summary: "What became of a trade date's orders. A page may be short, or empty, before the last",
    roles: STAFF_ROLES,
    query: dayQuerySchema,
    response: pageSchema(groupResultSchema),
    csv: { name: 'confirmations', columns: TRADE_COLUMNS },
    async handle({ ledger, query }) {
      const { date, ...page } = parse(dayQuerySchema, query);
      const { items, next } = await ledger.groups({ ...page, from: date, to: date });
      const orders = items.filter(({ dealing, status }) => dealing === 'order' && status !== 'blocked');
      return { items: await Promise.all(orders.map(({ group_id }) => ledger.group(group_id))), next };
    },
  }),
  endpoint({
    method: 'post',
    path: '/api/expirations',
    summary: 'End the overdue orders, except those that a run could confirm now',
    roles: ['ops'],
    body: expirySchema,
    response: expiryReportSchema,
    handle: ({ ledger, body, caller }) => ledger.expire(body, caller),
  }),
];
