import type { Knex } from 'knex';
import { definitionOf, type TypeName } from './create-table.js';

/** Can run twice. A table that has been lost is passed over, since the rebuild that brings it back migrates first. */
export async function addColumns(
  knex: Knex,
  table: string,
  columns: Readonly<Record<string, `${TypeName}?`>>,
): Promise<void> {
  if (!(await knex.schema.hasTable(table))) return;
  for (const [column, type] of Object.entries(columns)) {
    if (await knex.schema.hasColumn(table, column)) continue;
    await knex.raw(`ALTER TABLE ${table} ADD COLUMN ${definitionOf(knex, column, type)}`);
  }
}
