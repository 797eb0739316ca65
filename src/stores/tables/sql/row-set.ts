import type { Row, Table, TableRow } from '../../../../projections/projection.js';

/** No key column can hold a space. */
export function rowKeyOf(table: Table, row: Row): string {
  let key = '';
  for (const column of table.key) key += `${row[column]} `;
  return key;
}

/** Rows merged by primary key: the last one added holds. */
export class RowSet {
  readonly #tables = new Map<Table, Map<string | number, Row>>();
  #size = 0;

  get size(): number {
    return this.#size;
  }

  add(rows: readonly TableRow[]): void {
    for (const { table, row } of rows) {
      let merged = this.#tables.get(table);
      if (!merged) this.#tables.set(table, (merged = new Map<string | number, Row>()));
      const before = merged.size;
      // Making a key costs more than making the row, and one that is written once needs none.
      merged.set(table.writes === 'latest' ? rowKeyOf(table, row) : before, row);
      this.#size += merged.size - before;
    }
  }

  *[Symbol.iterator](): Iterator<[Table, Row[]]> {
    for (const [table, merged] of this.#tables) yield [table, [...merged.values()]];
  }
}
