import type BetterSqlite3 from 'better-sqlite3';
import type { Knex } from 'knex';
import type { Connection } from 'mysql2';
import type { Cell, Row, Table } from '../../../../projections/projection.js';
import { slices } from '../../../domain/slices.js';
import { codeOf, engineOf } from './database.js';
import { readRows } from './read-rows.js';
import { rowKeyOf } from './row-set.js';

const SQLITE_ROWS_PER_STATEMENT = 32;
const MYSQL_ROWS_PER_STATEMENT = 500;

/**
 * Writes whole rows over those with the same key. An insert-only table only gains the rows that it lacks.
 * Statements go to the transaction's own connection: the query builder would cost more than the database.
 */
export async function writeRows(
  trx: Knex.Transaction,
  rows: Iterable<readonly [Table, readonly Row[]]>,
): Promise<void> {
  const connection: unknown = await (trx.client as Knex.Client).acquireConnection();
  for (const [table, tableRows] of rows) {
    if (engineOf(trx) === 'sqlite') writeToSqlite(connection as BetterSqlite3.Database, table, tableRows);
    else {
      for (const some of slices(tableRows, MYSQL_ROWS_PER_STATEMENT))
        await writeToMysql(trx, connection as Connection, table, some);
    }
  }
}

function writeToSqlite(connection: BetterSqlite3.Database, table: Table, rows: readonly Row[]): void {
  const changes = assignments(table, 'excluded');
  const onConflict = table.writes === 'insert-only' ? 'NOTHING' : `UPDATE SET ${changes}`;
  const slots = `(${table.columns.map(() => '?').join()})`;
  const insert = (some: readonly Row[], rowsPerStatement: number): void => {
    if (some.length === 0) return;
    const values = Array<string>(rowsPerStatement).fill(slots).join();
    // OR FAIL spares each statement a journal of its own. After an error the whole transaction rolls back.
    const statement = connection.prepare(
      `INSERT OR FAIL ${into(table)} ${values} ON CONFLICT DO ${onConflict}`,
    );
    const cells = Array<Cell | undefined>(rowsPerStatement * table.columns.length);
    let filled = 0;
    for (const row of some) {
      for (const column of table.columns) cells[filled++] = row[column];
      filled %= cells.length;
      if (filled === 0) statement.run(...cells);
    }
  };
  const inFullStatements = rows.length - (rows.length % SQLITE_ROWS_PER_STATEMENT);
  insert(rows.slice(0, inFullStatements), SQLITE_ROWS_PER_STATEMENT);
  insert(rows.slice(inFullStatements), 1);
}

async function writeToMysql(
  trx: Knex,
  connection: Connection,
  table: Table,
  rows: readonly Row[],
): Promise<void> {
  const insert = async (some: readonly Row[], rest = ''): Promise<void> => {
    const values = connection.escape(some.map((row) => table.columns.map((column) => row[column])));
    await connection.promise().query(`INSERT ${into(table)} ${values} ${rest}`);
  };
  if (table.writes !== 'insert-only') {
    return insert(rows, `AS new ON DUPLICATE KEY UPDATE ${assignments(table, 'new')}`);
  }
  // An upsert needs the right to update, and INSERT IGNORE would hide bad values too.
  return insert(rows).catch(async (error: unknown) => {
    if (codeOf(error) !== 'ER_DUP_ENTRY') throw error;
    const stored = new Set((await readRows(trx, table, rows)).map((row) => rowKeyOf(table, row)));
    const missing = rows.filter((row) => !stored.has(rowKeyOf(table, row)));
    if (missing.length > 0) await insert(missing);
  });
}

function into(table: Table): string {
  return `INTO ${table.name} (${table.columns.map((column) => `\`${column}\``).join()}) VALUES`;
}

function assignments(table: Table, source: string): string {
  const changing = table.columns.slice(table.key.length);
  return changing.map((column) => `\`${column}\` = ${source}.\`${column}\``).join();
}
