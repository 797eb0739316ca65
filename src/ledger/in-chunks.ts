import { setImmediate as letOthersRun } from 'node:timers/promises';

/** Enough to share commits, and far below the write path's bound, so that other callers keep their room. */
const CHUNK_SIZE = 1000;

/** Starts `work` on a chunk of items at a time, in order, and gives each chunk's results. */
export async function* inChunks<Item, Result>(
  items: Iterable<Item>,
  work: (item: Item) => Promise<Result>,
  sizeOf: (item: Item) => number = () => 1,
): AsyncGenerator<Result[]> {
  let started: Promise<Result>[] = [];
  let size = 0;
  for (const item of items) {
    started.push(work(item));
    if ((size += sizeOf(item)) < CHUNK_SIZE) continue;
    yield await finish(started);
    [started, size] = [[], 0];
  }
  if (started.length > 0) yield await finish(started);
}

/** `inChunks`, for work that gives no results. */
export async function eachInChunks<Item>(
  items: Iterable<Item>,
  work: (item: Item) => Promise<void>,
  sizeOf?: (item: Item) => number,
): Promise<void> {
  const chunks = inChunks(items, work, sizeOf);
  while (!(await chunks.next()).done);
}

/** Waits for all, so that nothing is still being stored once a failure is reported. */
async function finish<Result>(started: Promise<Result>[]): Promise<Result[]> {
  await Promise.allSettled(started);
  await letOthersRun();
  return Promise.all(started);
}
