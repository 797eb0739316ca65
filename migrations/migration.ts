import type { Knex } from 'knex';
import {
  addIndexes,
  createTable,
  definitionOf,
  indexName,
  isMysql,
  type ColumnWithDefault,
  type TableSpec,
  type TypeName,
} from './create-table.js';

/** What a table gains. The rows that are there already need a value in a new column: null, or else a default. */
export interface Extension {
  readonly columns?: Readonly<Record<string, `${TypeName}?` | ColumnWithDefault>>;
  readonly indexes?: TableSpec['indexes'];
}

export interface Migration {
  /** Fixed, so that it is the same from the sources and from the build. */
  readonly name: string;
  readonly creates?: Readonly<Record<string, TableSpec>>;
  readonly extends?: Readonly<Record<string, Extension>>;
  readonly isOnlyForMysql?: true;
}

/** Each table as it is after all of these migrations. */
export function tablesAfter(migrations: readonly Migration[]): Map<string, TableSpec> {
  const tables = new Map<string, TableSpec>();
  for (const migration of migrations) {
    for (const [name, spec] of Object.entries(migration.creates ?? {})) tables.set(name, spec);
    for (const [name, { columns, indexes }] of Object.entries(migration.extends ?? {})) {
      const spec = tables.get(name) as TableSpec;
      tables.set(name, {
        ...spec,
        columns: { ...spec.columns, ...columns },
        indexes: { ...spec.indexes, ...indexes },
      });
    }
  }
  return tables;
}

/**
 * Gives knex's migrator its source, for the database as it is now. A new table is made in its final form, which takes
 * half the time of making it and altering it, so only the tables that are there now are extended. A lost one is passed
 * over, since the rebuild that brings it back migrates first. Each migration can run twice.
 */
export async function migrationSourceFor(
  knex: Knex,
  migrations: readonly Migration[],
): Promise<Knex.MigrationSource<Migration>> {
  const present = await tableNamesIn(knex);
  const final = tablesAfter(migrations);

  async function up(db: Knex, migration: Migration): Promise<void> {
    if (migration.isOnlyForMysql && !isMysql(db)) return;
    for (const [name, spec] of final) {
      const extension = migration.extends?.[name];
      const isPresent = present.includes(name);
      if (isPresent && extension) await extend(db, name, extension);
      if (!isPresent && migration.creates?.[name]) await createTable(db, name, spec);
    }
  }

  const down = (): Promise<void> => Promise.reject(new Error('Rebuild instead.'));
  return {
    getMigrations: () => Promise.resolve([...migrations]),
    getMigrationName: ({ name }) => name,
    getMigration: (migration) => Promise.resolve({ up: (db) => up(db, migration), down }),
  };
}

export async function tableNamesIn(knex: Knex): Promise<string[]> {
  return isMysql(knex)
    ? knex('information_schema.tables').whereRaw('table_schema = DATABASE()').pluck<string[]>('TABLE_NAME')
    : knex('sqlite_schema').where({ type: 'table' }).pluck<string[]>('name');
}

async function extend(knex: Knex, table: string, { columns = {}, indexes = {} }: Extension): Promise<void> {
  const present = await knex(table).columnInfo();
  const clauses = Object.entries(columns)
    .filter(([column]) => !(column in present))
    .map(([column, spec]) => `ADD COLUMN ${definitionOf(knex, column, spec)}`);
  // MySQL takes as long over one column as over many. SQLite adds only one in a statement.
  for (const change of isMysql(knex) && clauses.length > 0 ? [clauses.join(', ')] : clauses)
    await knex.raw(`ALTER TABLE ${table} ${change}`);

  for (const [by, indexed] of Object.entries(indexes)) {
    // Unlike SQLite, MySQL cannot be told to pass over an index that is there.
    if (isMysql(knex)) {
      const [found] = (await knex.raw('SHOW INDEX FROM ?? WHERE Key_name = ?', [
        table,
        indexName(table, by),
      ])) as [unknown[]];
      if (found.length > 0) continue;
    }
    await addIndexes(knex, table, { [by]: indexed });
  }
}
