import type { Knex } from 'knex';
import type { z } from 'zod';
import type { Row } from '../../../../projections/projection.js';
import { auditLog as table, riskCustomerHistory } from '../../../../projections/risk/tables.js';
import { addDays, isoInstant, startOf } from '../../../domain/dates.js';
import { CUSTOMER_UPDATED } from '../../../domain/kinds/customer/kind.js';
import type { Page } from '../../../domain/paging.js';
import { accountStream, OPERATIONS_STREAM } from '../../../domain/streams.js';
import type { auditFilter } from './filters.js';
import type { AuditItem } from './items.js';
import { given, readPage, scan, type Ordering } from './paging.js';

const NEWEST_FIRST: Ordering = {
  columns: { at: 'instant', stream: 'id', revision: 'integer' },
  direction: 'desc',
};

export async function auditLog(db: Knex, filter: z.output<typeof auditFilter>): Promise<Page<AuditItem>> {
  const { customer_id, group_id, trace_id, actor, from, to } = filter;
  const index =
    (group_id && 'group') ?? (trace_id && 'trace') ?? (customer_id && 'stream') ?? (actor && 'actor');
  // A repair of one of the customer's trades is in another stream than the account.
  const streams = customer_id ? [accountStream(customer_id), OPERATIONS_STREAM] : [undefined];
  const branches = streams.map((stream) =>
    scan(db, table, index)
      .select(table.columns)
      .where(given({ stream, customer_id, group_id, trace_id, actor })),
  );
  const page = await readPage(db, branches, NEWEST_FIRST, {
    ...filter,
    from: from && isoInstant(startOf(from)),
    to: to && isoInstant(startOf(addDays(to, 1)) - 1),
  });
  const items: AuditItem[] = [];
  for (const row of page.items) {
    const { stream, revision, detail: text, ...item } = row;
    const detail = JSON.parse(String(text)) as Record<string, unknown>;
    if (row.decision === CUSTOMER_UPDATED) detail.changes = await changesOf(db, row, detail);
    items.push({ ...item, detail } as AuditItem);
  }
  return { items, next: page.next };
}

/** What each changed field was before the entry, and what it became. Null if the tables have lost that. */
async function changesOf(
  db: Knex,
  { customer_id, revision }: Row,
  after: Record<string, unknown>,
): Promise<object | null> {
  const before = (await scan(db, riskCustomerHistory)
    .where({ customer_id })
    .where('revision', '<', revision ?? 0)
    .orderBy('revision', 'desc')
    .first()) as Row | undefined;
  if (!before) return null;
  const changed = Object.entries(after).filter(([field, to]) => before[field] !== to);
  return Object.fromEntries(changed.map(([field, to]) => [field, { from: before[field], to }]));
}
