import type BetterSqlite3 from 'better-sqlite3';
import type { Knex } from 'knex';
import type { Cell, Table } from '../../../../projections/projection.js';
import { engineOf } from '../sql/database.js';
import { whereBeyond } from '../sql/where-beyond.js';

const PAGE_ROWS = 1000;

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
