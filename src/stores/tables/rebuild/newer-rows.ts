import { setImmediate as yieldToTimers } from 'node:timers/promises';
import type { Knex } from 'knex';
import type { Cell, Row, Table } from '../../../../projections/projection.js';
import { keyOrder, rowFrom } from '../compare/packed-rows.js';
import { pagesOf } from '../compare/table-pages.js';
import { isDamage } from '../sql/damage.js';
import { readRows } from '../sql/read-rows.js';

/** Rows of one table, a page at a time. `areOwnColumns`: they are values that no event can bring back. */
interface Page {
  readonly rows: Row[];
  readonly areOwnColumns: boolean;
}

/** By `key`, a row that is only different does not count: it lags, or was altered. */
type Comparison = 'key' | 'cells';

/** What replacing a live table with the rebuilt one would lose. What a damaged table no longer gives is passed over. */
export async function* lostByReplacing(
  live: Knex,
  rebuilt: Knex,
  table: Table,
  by: Comparison,
): AsyncGenerator<Page> {
  try {
    const present = Object.keys(await live(table.name).columnInfo());
    for await (const rows of rowsOnlyIn(live, rebuilt, table, present, by))
      yield { rows, areOwnColumns: false };
    for await (const rows of ownColumnsIn(live, table, present)) yield { rows, areOwnColumns: true };
  } catch (error) {
    if (!isDamage(error)) throw error;
  }
}

async function* rowsOnlyIn(
  live: Knex,
  rebuilt: Knex,
  table: Table,
  present: readonly string[],
  by: Comparison,
): AsyncGenerator<Row[]> {
  if (!table.key.every((column) => present.includes(column))) return;
  const whole = { ...table, columns: table.columns.filter((column) => present.includes(column)) };
  const compared = by === 'key' ? { ...table, columns: table.key } : whole;
  const twinOf = finderIn(rebuilt, compared);
  for await (const page of pagesOf(live, compared)) {
    const keys: Row[] = [];
    for (const cells of page) {
      const twin = await twinOf(cells);
      if (cells.some((cell, index) => cell !== twin?.[index])) keys.push(rowFrom(compared, cells));
    }
    if (keys.length > 0) yield await readRows(live, whole, keys);
    await yieldToTimers();
  }
}

/** What an administrator keeps in columns of their own, with each row's key. */
async function* ownColumnsIn(live: Knex, table: Table, present: readonly string[]): AsyncGenerator<Row[]> {
  // Where one of ours is missing, an unknown column is that one under another name.
  if (!table.columns.every((column) => present.includes(column))) return;
  const own = present.filter((column) => !table.columns.includes(column));
  if (own.length === 0) return;
  const kept = { ...table, columns: [...table.key, ...own] };
  for await (const page of pagesOf(live, kept)) {
    const filled = page.filter((cells) => cells.slice(table.key.length).some((cell) => cell !== null));
    if (filled.length > 0) yield filled.map((cells) => rowFrom(kept, cells));
  }
}

/** Gives the row that has another's key, or else the next. It must be asked in key order, and reads the table once. */
function finderIn(db: Knex, table: Table): (cells: Cell[]) => Promise<Cell[] | undefined> {
  const pages = pagesOf(db, table);
  let [page, at]: [Cell[][], number] = [[], 0];
  return async (cells) => {
    for (;;) {
      const row = page[at];
      if (row && keyOrder(table, row, cells) >= 0) return row;
      if (row) at++;
      else {
        const next = await pages.next();
        if (next.done) return undefined;
        [page, at] = [next.value, 0];
      }
    }
  };
}
