import type BetterSqlite3 from 'better-sqlite3';
import type { Knex } from 'knex';
import type { Cell, DatabaseName, Projection, Table } from '../../../../projections/projection.js';
import type { Settings } from '../../../process/settings.js';
import { createConnections } from '../sql/connections.js';
import { isDamage } from '../sql/damage.js';
import { engineOf, snapshotConfig } from '../sql/database.js';
import { whereBeyond } from '../sql/where-beyond.js';

const PAGE_ROWS = 1000;

/** MySQL drops an application account's connection after ten silent seconds. */
const KEEP_ALIVE_MS = 2000;

/** Each database as it stood at its first read, however long the reading takes. */
interface Snapshots {
  of(database: DatabaseName): Promise<Knex>;
  close(): Promise<void>;
}

export function createSnapshots(settings: Settings): Snapshots {
  const connections = createConnections(settings);
  const open = new Map<DatabaseName, Knex.Transaction>();
  const keepAlive = setInterval(() => {
    for (const trx of open.values()) trx.raw('SELECT 1').catch(() => undefined);
  }, KEEP_ALIVE_MS).unref();

  return {
    async of(database) {
      const known = open.get(database);
      if (known) return known;
      const db = await connections.reader(database);
      const trx = await db.transaction(snapshotConfig(db));
      open.set(database, trx);
      return trx;
    },
    async close() {
      clearInterval(keepAlive);
      await Promise.allSettled([...open.values()].map((trx) => trx.rollback()));
      await connections.close();
    },
  };
}

/** A rebuild must wait for the tables that a transaction has read. One that it reached later could deadlock. */
export async function holdTables(trx: Knex, { tables }: Projection): Promise<void> {
  for (const { name } of tables) {
    const read = trx(name).first();
    await read.catch((error: Error) => isDamage(error) || Promise.reject(error));
  }
}

/** A whole table in key order, a page at a time, each row as the list of its cells. */
export async function* pagesOf(trx: Knex, table: Table): AsyncGenerator<Cell[][]> {
  for (let last: Cell[] | undefined; ;) {
    const query = trx(table.name)
      .select(table.columns)
      .orderBy([...table.key])
      .limit(PAGE_ROWS);
    if (last) whereBeyond(trx, query, table.key, '>', last.slice(0, table.key.length));
    const rows = await cellsFrom(trx, query);
    yield rows;
    if (rows.length < PAGE_ROWS) return;
    last = rows.at(-1);
  }
}

/** Each row as the JSON of its cells, in no order. SQLite writes that in less time than it takes to hand the cells over. */
export async function* textsOf(trx: Knex, table: Table): AsyncGenerator<string[]> {
  if (engineOf(trx) === 'mysql') {
    for await (const page of pagesOf(trx, table)) yield page.map((cells) => JSON.stringify(cells));
    return;
  }
  const connection = (await (trx.client as Knex.Client).acquireConnection()) as BetterSqlite3.Database;
  const cells = table.columns.map((column) => `\`${column}\``).join();
  const page: string[] = [];
  for (const text of connection
    .prepare<[], string>(`SELECT json_array(${cells}) FROM ${table.name}`)
    .pluck()
    .iterate())
    if (page.push(text) === PAGE_ROWS) yield page.splice(0);
  yield page;
}

/** Making an object of each row would cost as much as reading it. knex has no option for that on SQLite. */
async function cellsFrom(trx: Knex, query: Knex.QueryBuilder): Promise<Cell[][]> {
  if (engineOf(trx) === 'mysql') return (await query.options({ rowsAsArray: true })) as Cell[][];
  const connection = (await (trx.client as Knex.Client).acquireConnection()) as BetterSqlite3.Database;
  const { sql, bindings } = query.toSQL();
  return connection.prepare<unknown[], Cell[]>(sql).raw().all(bindings);
}
