import type { Knex } from 'knex';
import { definitionOf, type TypeName } from './create-table.js';

/** The rows that are there already need a value in it: null, or else a default. */
type NewColumn = `${TypeName}?` | { readonly type: TypeName; readonly default: string };

/** Can run twice. A table that has been lost is passed over, since the rebuild that brings it back migrates first. */
export async function addColumns(
  knex: Knex,
  table: string,
  columns: Readonly<Record<string, NewColumn>>,
): Promise<void> {
  if (!(await knex.schema.hasTable(table))) return;
  for (const [column, spec] of Object.entries(columns)) {
    if (await knex.schema.hasColumn(table, column)) continue;
    const definition =
      typeof spec === 'string'
        ? definitionOf(knex, column, spec)
        : `${definitionOf(knex, column, spec.type)} DEFAULT '${spec.default}'`;
    await knex.raw(`ALTER TABLE ${table} ADD COLUMN ${definition}`);
  }
}
