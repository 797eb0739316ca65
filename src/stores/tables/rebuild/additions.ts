import type { Knex } from 'knex';
import { LedgerError } from '../../../domain/errors.js';
import { driverReasonOf } from '../sql/database.js';
import { say } from './wording.js';

// The indexes and triggers that an administrator added to the live tables, which a rebuild keeps.

interface Addition {
  readonly name: string;
  readonly sql: string;
}

interface MysqlTrigger extends Addition {
  readonly sqlMode: string;
}

export async function addAgain(db: Knex, { name, sql }: Addition): Promise<void> {
  try {
    await db.raw(sql);
  } catch (cause) {
    const problem = say.additionUnfit({ name, cause: driverReasonOf(cause) });
    throw new LedgerError('STATE_CONFLICT', problem, {}, { cause });
  }
}

/** Those on the migrations' tables that the migrations did not make. `migrated` names their tables and indexes. */
export function sqliteAdditions(live: Knex, migrated: readonly string[]): Promise<Addition[]> {
  return live('main.sqlite_schema')
    .whereIn('tbl_name', migrated)
    .whereNotIn('name', migrated)
    .whereNotNull('sql')
    .orderBy('rowid')
    .select<Addition[]>('name', 'sql');
}

/** Each is the clause that follows `ALTER TABLE … ADD`. */
async function mysqlIndexes(db: Knex, table: string): Promise<Addition[]> {
  const [[shown]] = (await db.raw('SHOW CREATE TABLE ??', [table])) as [[{ 'Create Table': string }]];
  const keys = shown['Create Table'].matchAll(/^ +((?:UNIQUE |FULLTEXT )?KEY (`.+?`) \(.*?),?$/gm);
  return [...keys].map(([, sql = '', name = '']) => ({ name, sql }));
}

export async function copyMysqlIndexes(live: Knex, shadow: Knex, table: string): Promise<void> {
  const indexes = await mysqlIndexes(live, table);
  if (indexes.length === 0) return;
  const built = new Set((await mysqlIndexes(shadow, table)).map(({ name }) => name));
  for (const { name, sql } of indexes) {
    if (!built.has(name)) await addAgain(shadow, { name, sql: `ALTER TABLE ${table} ADD ${sql}` });
  }
}

/** In the order in which they fire. */
export async function mysqlTriggers(live: Knex, tables: readonly string[]): Promise<MysqlTrigger[]> {
  const names = await live('information_schema.triggers')
    .whereRaw('trigger_schema = DATABASE()')
    .whereIn('event_object_table', tables)
    .orderBy('action_order')
    .pluck<string[]>('TRIGGER_NAME');
  const triggers: MysqlTrigger[] = [];
  for (const name of names) {
    const [[shown]] = (await live.raw('SHOW CREATE TRIGGER ??', [name])) as [
      [{ 'SQL Original Statement': string; sql_mode: string }],
    ];
    triggers.push({ name, sql: shown['SQL Original Statement'], sqlMode: shown.sql_mode });
  }
  return triggers;
}

/** In the connection's database, in place of any trigger of that name. */
export async function createMysqlTrigger(db: Knex, trigger: MysqlTrigger): Promise<void> {
  await db.raw('DROP TRIGGER IF EXISTS ??', [trigger.name]);
  await db.raw('SET @own_mode = @@sql_mode, sql_mode = ?', [trigger.sqlMode]);
  await addAgain(db, trigger).finally(() => db.raw('SET sql_mode = @own_mode'));
}
