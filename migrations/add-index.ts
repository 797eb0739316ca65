import type { Knex } from 'knex';
import { isMysql } from './create-table.js';

/** Can run twice. A table that has been lost is passed over, since the rebuild that brings it back migrates first. */
export async function addIndex(
  knex: Knex,
  table: string,
  by: string,
  columns: readonly string[],
): Promise<void> {
  if (Object.keys(await knex(table).columnInfo()).length === 0) return;
  const name = `${table}_by_${by}`;
  if (isMysql(knex)) {
    const [found] = (await knex.raw('SHOW INDEX FROM ?? WHERE Key_name = ?', [table, name])) as [unknown[]];
    if (found.length > 0) return;
  }
  const unlessThere = isMysql(knex) ? '' : 'IF NOT EXISTS';
  await knex.raw(`CREATE INDEX ${unlessThere} ${name} ON ${table} (??)`, [[...columns]]);
}
