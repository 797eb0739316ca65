import type { Knex } from 'knex';
import type { z } from 'zod';
import type { Row } from '../../../../projections/projection.js';
import { riskAlert, riskAlertRule } from '../../../../projections/risk/tables.js';
import type { Page } from '../../../domain/paging.js';
import { snapshotConfig } from '../sql/database.js';
import { ALERT_STATUSES, type alertFilter } from './filters.js';
import type { AlertItem } from './items.js';
import { given, itemsOf, readPage, scan, type Ordering } from './paging.js';

type Filter = z.output<typeof alertFilter>;

const NEWEST_FIRST: Ordering = {
  columns: { date: 'date', raised_at: 'instant', alert_id: 'id' },
  direction: 'desc',
};

export async function alerts(db: Knex, filter: Filter): Promise<Page<AlertItem>> {
  const page = await (filter.rule && !filter.customer_id ? byRule(db, filter) : byAlert(db, filter));
  return itemsOf(page, (row) => ({
    ...row,
    rules: JSON.parse(String(row.rules)) as unknown,
    legs: JSON.parse(String(row.legs)) as unknown,
  }));
}

function byAlert(db: Knex, filter: Filter): Promise<Page<Row>> {
  const { customer_id, status, rule } = filter;
  const branches = customer_id
    ? [scan(db, riskAlert, 'customer').where(given({ customer_id, status }))]
    : (status ? [status] : ALERT_STATUSES).map((one) => scan(db, riskAlert, 'status').where({ status: one }));
  for (const branch of branches) {
    branch.select(riskAlert.columns);
    if (rule) branch.whereRaw('instr(rules, ?) > 0', [`"rule":"${rule}"`]);
  }
  return readPage(db, branches, NEWEST_FIRST, filter);
}

/** In one transaction, so that an alert handled between the two reads cannot come with the wrong status. */
function byRule(db: Knex, filter: Filter): Promise<Page<Row>> {
  return db.transaction(async (trx) => {
    const hits = scan(trx, riskAlertRule).where(given({ rule: filter.rule, status: filter.status }));
    const { items, next } = await readPage(trx, [hits], NEWEST_FIRST, filter);
    const ids = items.map((hit) => String(hit.alert_id));
    const found = scan(trx, riskAlert).select(riskAlert.columns).whereIn('alert_id', ids);
    return { items: (await readPage(trx, [found], NEWEST_FIRST, { limit: filter.limit })).items, next };
  }, snapshotConfig(db));
}
