import type { Knex } from 'knex';
import type { z } from 'zod';
import { auditLog as table } from '../../../projections/risk/tables.js';
import { addDays, isoInstant, startOf } from '../../domain/dates.js';
import { accountStream } from '../../domain/streams.js';
import type { Page } from '../../runtime/paging.js';
import type { auditFilter } from './filters.js';
import type { AuditItem } from './items.js';
import { given, itemsOf, readPage, scan, type Ordering } from './paging.js';

const NEWEST_FIRST: Ordering = {
  columns: { at: 'instant', stream: 'id', revision: 'integer' },
  direction: 'desc',
};

export async function auditLog(db: Knex, filter: z.output<typeof auditFilter>): Promise<Page<AuditItem>> {
  const { customer_id, group_id, trace_id, from, to } = filter;
  const index = (group_id && 'group') ?? (trace_id && 'trace') ?? (customer_id && 'stream');
  const entries = scan(db, table, index)
    .select(table.columns)
    .where(given({ stream: customer_id && accountStream(customer_id), group_id, trace_id }));
  const page = await readPage(db, [entries], NEWEST_FIRST, {
    ...filter,
    from: from && isoInstant(startOf(from)),
    to: to && isoInstant(startOf(addDays(to, 1)) - 1),
  });
  return itemsOf(page, ({ stream, revision, detail, ...item }) => ({
    ...item,
    detail: JSON.parse(String(detail)) as unknown,
  }));
}
