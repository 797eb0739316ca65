import type { Some } from '../../domain/slices.js';
import { isDeepStrictEqual } from 'node:util';
import type { Problems } from './sheet/index.js';

export interface Numbered {
  readonly row: number;
}

export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
  groups = new Map<Key, Some<Item>>(),
): Map<Key, Some<Item>> {
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

interface Repeats {
  readonly problems: Problems;
  readonly column: string;
  readonly copies: 'dropped' | 'refused';
  readonly remedy?: string;
}

/**
 * The first row for each key. One that says something else under the same key is a problem. So is an exact
 * copy of a row that moves shares, since it may have been meant as a second one.
 */
export function oneRowEach<Row extends Numbered>(
  rows: readonly Row[],
  keyOf: (row: Row) => string,
  { problems, column, copies, remedy = 'Keep one of the two' }: Repeats,
): Row[] {
  const firsts = new Map<string, Row>();
  for (const row of rows) {
    const first = firsts.get(keyOf(row));
    if (!first) firsts.set(keyOf(row), row);
    else if (copies === 'refused' || !isDeepStrictEqual(first, { ...row, row: first.row })) {
      problems.add(row.row, column, `is already in row ${first.row}. ${remedy}`);
    }
  }
  return [...firsts.values()];
}
