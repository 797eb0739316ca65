import type { Row, Table, TableRow } from '../../../../projections/projection.js';

/** No key column can hold a space. */
export function rowKeyOf(table: Table, row: Row): string {
  let key = '';
  for (const column of table.key) key += `${row[column]} `;
  return key;
}

/** Rows merged by primary key: the last one added holds. */
export class RowSet {
  readonly #tables = new Map<Table, { readonly rows: Row[]; readonly places: Map<string, number> }>();
  #size = 0;

  get size(): number {
    return this.#size;
  }

  add(added: readonly TableRow[]): void {
    for (const { table, row } of added) {
      let merged = this.#tables.get(table);
      if (!merged) this.#tables.set(table, (merged = { rows: [], places: new Map() }));
      const { rows, places } = merged;
      let place = rows.length;
      // Making a key costs more than making the row, and one that is written once needs none.
      if (table.writes === 'latest') {
        const key = rowKeyOf(table, row);
        places.set(key, (place = places.get(key) ?? place));
      }
      if (place === rows.length) this.#size++;
      rows[place] = row;
    }
  }

  *[Symbol.iterator](): Iterator<[Table, Row[]]> {
    for (const [table, { rows }] of this.#tables) yield [table, rows];
  }
}
