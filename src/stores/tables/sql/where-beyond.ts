import type { Knex } from 'knex';
import type { Cell } from '../../../../projections/projection.js';
import { engineOf } from './database.js';

/** Keeps the rows whose columns, taken in order, lie beyond these values, so that an index can seek to them. */
export function whereBeyond(
  db: Knex,
  query: Knex.QueryBuilder,
  columns: readonly string[],
  beyond: '>' | '<',
  after: readonly Cell[],
): void {
  if (engineOf(db) === 'sqlite') {
    const [names, values] = ['??', '?'].map((slot) => columns.map(() => slot).join());
    query.whereRaw(`(${names}) ${beyond} (${values})`, [...columns, ...after]);
    return;
  }
  // MySQL seeks only to a comparison of rows that is spelt out.
  query.where((any) => {
    columns.forEach((column, index) => {
      const equal = Object.fromEntries(columns.slice(0, index).map((earlier, at) => [earlier, after[at]]));
      any.orWhere((all) => void all.where(equal).where(column, beyond, after[index] ?? null));
    });
  });
}
