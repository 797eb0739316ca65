import type { Knex } from 'knex';
import { PROJECTIONS } from '../../projections/index.js';
import type { DatabaseName, Row } from '../../projections/projection.js';
import type { Settings } from '../../src/process/settings.js';
import { connectMysql, connectSqlite, mysqlDatabase } from '../../src/stores/tables/sql/connect.js';
import { sqliteFile } from '../../src/stores/tables/sql/sqlite-file.js';

/** Direct access to one database of a ledger, on either engine. On MySQL, as the administrator. */
export async function withDatabase<T>(
  settings: Settings,
  database: DatabaseName,
  use: (db: Knex) => PromiseLike<T>,
): Promise<T> {
  const db =
    settings.MYSQL_HOST === undefined
      ? connectSqlite(sqliteFile(settings, database))
      : connectMysql(settings, 'ADMIN', mysqlDatabase(settings, database));
  try {
    return await use(db);
  } finally {
    await db.destroy();
  }
}

/** Every row of every projected table, by table name and in key order, as it is now. Equal on both engines. */
export async function dumpTables(settings: Settings): Promise<Record<string, Row[]>> {
  const dump: Record<string, Row[]> = {};
  for (const { database, tables } of PROJECTIONS) {
    await withDatabase(settings, database, async (db) => {
      for (const { name, key } of tables) dump[name] = await db(name).orderBy([...key]);
    });
  }
  return dump;
}

/** Gives some columns of a dump's matching rows, a line each, in key order. */
export function linesIn(dump: Record<string, Row[]>) {
  return (table: string, where: Record<string, string>, columns: string) =>
    dump[table]
      .filter((row) => Object.entries(where).every(([column, value]) => row[column] === value))
      .map((row) => columns.replace(/\w+/g, (column) => String(row[column])));
}

/** Deletes every row, the checkpoints' too. */
export async function emptyTables(settings: Settings): Promise<void> {
  for (const { database, tables, checkpointTable } of PROJECTIONS) {
    await withDatabase(settings, database, async (db) => {
      for (const name of [...tables.map((table) => table.name), checkpointTable]) await db(name).delete();
    });
  }
}
