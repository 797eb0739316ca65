import type { Knex } from 'knex';
import type { Row, Table } from '../../../../projections/projection.js';
import { slices } from '../../../domain/slices.js';

/** The stored rows that have the keys of these, in no order. */
export async function readRows(db: Knex, table: Table, keys: readonly Row[]): Promise<Row[]> {
  const found: Row[] = [];
  for (const some of slices(keys, 200)) {
    const query = db(table.name).select<Row[]>(table.columns);
    for (const row of some) {
      query.orWhere(Object.fromEntries(table.key.map((column) => [column, row[column]])));
    }
    found.push(...(await query));
  }
  return found;
}
