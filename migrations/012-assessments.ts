import type { Knex } from 'knex';
import { isMysql } from './create-table.js';

const INDEX = 'core_customer_by_assessment';

/** Can run twice. A table that has been lost is passed over, as in `addColumns`. */
export async function indexAssessments(knex: Knex): Promise<void> {
  if (!(await knex.schema.hasTable('core_customer'))) return;
  const definition = `${INDEX} ON core_customer (risk_level, risk_expires_at)`;
  if (!isMysql(knex)) return knex.raw<void>(`CREATE INDEX IF NOT EXISTS ${definition}`);
  const found = await knex('information_schema.statistics')
    .whereRaw('table_schema = DATABASE()')
    .where({ table_name: 'core_customer', index_name: INDEX })
    .first<object | undefined>();
  if (!found) await knex.raw(`CREATE INDEX ${definition}`);
}
