import type { Cell, Row, Table } from '../../../../projections/projection.js';

export function rowFrom(table: Table, cells: readonly Cell[]): Row {
  return Object.fromEntries(table.columns.map((column, index) => [column, cells[index] ?? null]));
}

export function keyOrder(table: Table, expected: readonly Cell[], actual: readonly Cell[]): number {
  const index = table.key.findIndex((_, at) => expected[at] !== actual[at]);
  return index < 0 ? 0 : cellOrder(expected[index], actual[index]);
}

/** As both engines sort keys, which are ASCII. SQLite lets an altered one have any type, and puts numbers first. */
function cellOrder(expected: Cell | undefined, actual: Cell | undefined): number {
  if (typeof expected === typeof actual) return (expected ?? '') < (actual ?? '') ? -1 : 1;
  return actual === null || typeof actual === 'number' ? 1 : -1;
}
