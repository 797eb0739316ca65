/** Enough to share a commit, and far below the write path's bound, so that other callers keep their room. */
const CHUNK_SIZE = 1000;

/** Starts `work` on a chunk of items at a time, in order, and gives each chunk's results. */
export async function* inChunks<Item, Result>(
  items: Iterable<Item>,
  work: (item: Item) => Promise<Result>,
): AsyncGenerator<Result[]> {
  let started: Promise<Result>[] = [];
  for (const item of items) {
    if (started.push(work(item)) < CHUNK_SIZE) continue;
    yield await Promise.all(started);
    started = [];
  }
  if (started.length > 0) yield await Promise.all(started);
}
