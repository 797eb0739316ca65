import { setImmediate as letOthersRun } from 'node:timers/promises';

/** Rows that take a few tens of milliseconds: how long an import may keep a server from its requests. */
const SLICE_ROWS = 1000;

export const MAX_DECISION_BYTES = 256 * 1024;

/** More than any event's envelope takes, even with the longest actor. */
export const ENVELOPE_BYTES = 1300;

/** Cuts a list, in order, into runs that weigh at most `limit`. A heavier item is a run by itself. */
export function* packed<Item>(
  items: Iterable<Item>,
  limit: number,
  weightOf: (item: Item) => number = () => 1,
): Generator<Item[]> {
  let run: Item[] = [];
  let total = 0;
  for (const item of items) {
    const weight = weightOf(item);
    if (run.length > 0 && total + weight > limit) {
      yield run;
      [run, total] = [[], 0];
    }
    run.push(item);
    total += weight;
  }
  if (run.length > 0) yield run;
}

/** Gives a slice of the work at a time, and lets other work run between slices. */
export async function* inSlices<Item>(
  items: Iterable<Item>,
  rowsOf?: (item: Item) => number,
): AsyncGenerator<Item[]> {
  for (const slice of packed(items, SLICE_ROWS, rowsOf)) {
    yield slice;
    await letOthersRun();
  }
}

/** Rows by key, both in the file's order. */
export async function grouped<Row>(
  rows: readonly Row[],
  keyOf: (row: Row) => string,
): Promise<Map<string, Row[]>> {
  const groups = new Map<string, Row[]>();
  for await (const slice of inSlices(rows, () => 0.05)) addToGroups(groups, slice, keyOf);
  return groups;
}

export function groupedAtOnce<Row>(rows: readonly Row[], keyOf: (row: Row) => string): Map<string, Row[]> {
  return addToGroups(new Map<string, Row[]>(), rows, keyOf);
}

function addToGroups<Row>(
  groups: Map<string, Row[]>,
  rows: readonly Row[],
  keyOf: (row: Row) => string,
): Map<string, Row[]> {
  for (const row of rows) {
    const key = keyOf(row);
    if (!groups.get(key)?.push(row)) groups.set(key, [row]);
  }
  return groups;
}

/** Works through groups of rows, a slice's groups at once so that they share a commit. */
export async function forEachGroup<Row>(
  groups: ReadonlyMap<string, readonly Row[]>,
  overheadRows: number,
  onProgress: (done: number, total: number) => void,
  work: (key: string, rows: readonly Row[]) => Promise<void>,
): Promise<void> {
  let done = 0;
  for await (const slice of inSlices(groups, ([, rows]) => rows.length + overheadRows)) {
    // Nothing may still be storing once the import has reported its failure.
    const outcomes = await Promise.allSettled(slice.map(([key, rows]) => work(key, rows)));
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
    onProgress((done += slice.length), groups.size);
  }
}
