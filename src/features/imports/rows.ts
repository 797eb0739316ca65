import { isDeepStrictEqual } from 'node:util';
import { groupBy, slices, type Some } from '../../domain/slices.js';
import { CHUNK_WEIGHT, type Pace } from '../../ledger/pacing.js';
import type { Message } from '../../messages/message.js';
import type { Problems } from './sheet/index.js';
import { say } from './wording.js';

export interface Numbered {
  readonly row: number;
}

/** A chunk of bulk work is then some tens of milliseconds: how long an import may keep a server from its requests. */
export const ROWS_PER_COMMAND = 2;
const ROWS_GROUPED_AT_ONCE = 50_000;

/** `groupBy` for a whole file. */
export async function groupFile<Row, Key>(
  pace: Pace,
  rows: readonly Row[],
  keyOf: (row: Row) => Key,
): Promise<Map<Key, Some<Row>>> {
  const groups = new Map<Key, Some<Row>>();
  await pace(slices(rows, ROWS_GROUPED_AT_ONCE), (some) => groupBy(some, keyOf, groups), {
    weightOf: () => CHUNK_WEIGHT,
  });
  return groups;
}

interface Repeats {
  readonly problems: Problems;
  readonly column: string;
  readonly copies: 'dropped' | 'refused';
  readonly remedy?: Message;
}

/**
 * The first row for each key. One that says something else under the same key is a problem. So is an exact
 * copy of a row that moves shares, since it may have been meant as a second one.
 */
export function oneRowEach<Row extends Numbered>(
  rows: readonly Row[],
  keyOf: (row: Row) => string,
  { problems, column, copies, remedy = say.keepOne() }: Repeats,
): Row[] {
  const firsts = new Map<string, Row>();
  for (const row of rows) {
    const first = firsts.get(keyOf(row));
    if (!first) firsts.set(keyOf(row), row);
    else if (copies === 'refused' || !isDeepStrictEqual(first, { ...row, row: first.row })) {
      problems.add(row.row, column, say.repeated({ row: first.row, remedy }));
    }
  }
  return [...firsts.values()];
}
