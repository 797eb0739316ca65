import type { Knex } from 'knex';

/** On SQLite, whose only other choice is a float, decimals are text. */
const TYPES = {
  id: ['VARCHAR(64)', 'TEXT'],
  name: ['VARCHAR(200)', 'TEXT'],
  text: ['MEDIUMTEXT', 'TEXT'],
  date: ['DATE', 'TEXT'],
  /** ISO 8601 in UTC, with milliseconds. */
  instant: ['VARCHAR(24)', 'TEXT'],
  integer: ['BIGINT', 'INTEGER'],
  flag: ['TINYINT', 'INTEGER'],
  amount: ['DECIMAL(18,2)', 'TEXT'],
  nav: ['DECIMAL(10,4)', 'TEXT'],
  rate: ['DECIMAL(7,6)', 'TEXT'],
  ratio: ['DECIMAL(22,4)', 'TEXT'],
  factor: ['DECIMAL(27,9)', 'TEXT'],
} as const;

export type TypeName = keyof typeof TYPES;

export interface ColumnWithDefault {
  readonly type: TypeName;
  readonly default: string;
}

/** A `?` allows NULL. */
type Column = TypeName | `${TypeName}?` | ColumnWithDefault;

export interface TableSpec {
  readonly columns: Readonly<Record<string, Column>>;
  readonly key: readonly string[];
  /** By the end of each index's name. Both engines add the key's other columns to it. */
  readonly indexes?: Readonly<Record<string, readonly string[]>>;
  /** Wide rows under a random key, which SQLite stores faster in arrival order than in key order. */
  readonly scattered?: boolean;
}

/**
 * Can run twice. MySQL cannot roll DDL back, so there a table comes with its indexes in one statement,
 * which knex's schema builder cannot write. The binary collation keeps `a-1` and `A-1` apart.
 */
export async function createTable(knex: Knex, name: string, spec: TableSpec): Promise<void> {
  const onMysql = isMysql(knex);
  const parts = Object.entries(spec.columns).map(([column, type]) => definitionOf(knex, column, type));
  parts.push(`PRIMARY KEY ${list(spec.key)}`);
  if (onMysql) parts.push(...mysqlKeys(name, spec.indexes));
  const sqliteOptions = spec.scattered ? '' : 'WITHOUT ROWID';
  const options = onMysql ? 'ENGINE=InnoDB CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin' : sqliteOptions;
  await knex.raw(`CREATE TABLE IF NOT EXISTS ${name} (${parts.join(', ')}) ${options}`);
  if (!onMysql) await addIndexes(knex, name, spec.indexes);
}

/** On MySQL they come in one statement, which reads the table once. */
export async function addIndexes(
  knex: Knex,
  table: string,
  indexes: TableSpec['indexes'] = {},
): Promise<void> {
  if (isMysql(knex)) {
    const keys = mysqlKeys(table, indexes);
    if (keys.length > 0) await knex.raw(`ALTER TABLE ${table} ADD ${keys.join(', ADD ')}`);
    return;
  }
  for (const [by, columns] of Object.entries(indexes))
    await knex.raw(`CREATE INDEX IF NOT EXISTS ${indexName(table, by)} ON ${table} ${list(columns)}`);
}

export function indexName(table: string, by: string): string {
  return `${table}_by_${by}`;
}

/** At most one row, whose `id` is 1: the last event that a projection has applied. */
export const CHECKPOINT: TableSpec = {
  columns: { id: 'integer', position: 'integer', stream: 'name', revision: 'integer', hash: 'id' },
  key: ['id'],
};

export function definitionOf(knex: Knex, column: string, type: Column): string {
  if (typeof type !== 'string') return `${definitionOf(knex, column, type.type)} DEFAULT '${type.default}'`;
  const sqlType = TYPES[type.replace('?', '') as TypeName][isMysql(knex) ? 0 : 1];
  return `\`${column}\` ${sqlType}${type.endsWith('?') ? '' : ' NOT NULL'}`;
}

export function isMysql(knex: Knex): boolean {
  return (knex.client as Knex.Client).dialect === 'mysql';
}

function mysqlKeys(table: string, indexes: TableSpec['indexes'] = {}): string[] {
  return Object.entries(indexes).map(([by, columns]) => `KEY ${indexName(table, by)} ${list(columns)}`);
}

function list(columns: readonly string[]): string {
  return `(${columns.map((column) => `\`${column}\``).join(', ')})`;
}
