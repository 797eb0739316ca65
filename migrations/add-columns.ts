import type { Knex } from 'knex';
import { definitionOf, isMysql, type TypeName } from './create-table.js';

/** The rows that are there already need a value in it: null, or else a default. */
type NewColumn = `${TypeName}?` | { readonly type: TypeName; readonly default: string };

/** Can run twice. A table that has been lost is passed over, since the rebuild that brings it back migrates first. */
export async function addColumns(
  knex: Knex,
  table: string,
  columns: Readonly<Record<string, NewColumn>>,
): Promise<void> {
  const present = await knex(table).columnInfo();
  if (Object.keys(present).length === 0) return;
  const clauses = Object.entries(columns)
    .filter(([column]) => !(column in present))
    .map(([column, spec]) =>
      typeof spec === 'string'
        ? `ADD COLUMN ${definitionOf(knex, column, spec)}`
        : `ADD COLUMN ${definitionOf(knex, column, spec.type)} DEFAULT '${spec.default}'`,
    );
  if (clauses.length === 0) return;
  // MySQL takes as long over one column as over many. SQLite adds only one in a statement.
  for (const change of isMysql(knex) ? [clauses.join(', ')] : clauses) {
    await knex.raw(`ALTER TABLE ${table} ${change}`);
  }
}
