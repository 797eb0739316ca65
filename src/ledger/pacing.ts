import { slices } from '../domain/slices.js';
import type { Abortable } from '../process/abortable.js';
import { JOBS_PER_TURN } from './write-path/turns.js';

/** Enough to share commits, and far below the write path's bound, so that other callers keep their room. */
export const CHUNK_WEIGHT = 1000;

export interface PaceOptions<Item, Result> extends Abortable {
  /** How many commands' worth of work an item is. Default: 1. */
  readonly weightOf?: (item: Item) => number;
  /** For work that visits each account once: which that is, so that the cache does not fill with them. */
  readonly accountOf?: (item: Item) => string;
  /** Gets the results in the order of the items. */
  readonly onResult?: (result: Result) => void;
  /** Gets the weight that is done, after each chunk. */
  readonly onProgress?: (done: number) => void;
}

/**
 * The one way to do bulk work. It starts `work` on the items in order, a turn's worth at a time and behind lone
 * requests. It takes the next chunk of items only when the last is done, so it holds one chunk however many
 * there are. A failure or an abort ends the run between chunks, when nothing is still being stored.
 */
export type Pace = <Item, Result>(
  items: Iterable<Item>,
  work: (item: Item) => Result | Promise<Result>,
  options?: PaceOptions<Item, Result>,
) => Promise<void>;

interface BulkLine {
  inBulkTurn<Value>(jobs: readonly unknown[], start: () => Promise<Value>): Promise<Value>;
  letGo(customerId: string): void;
}

export function createPace(line: BulkLine): Pace {
  return async (items, work, { weightOf = () => 1, accountOf, onResult, onProgress, signal } = {}) => {
    const workOn = async (item: Parameters<typeof work>[0]): Promise<Awaited<ReturnType<typeof work>>> => {
      const result = await work(item);
      if (accountOf) line.letGo(accountOf(item));
      return result;
    };
    for (const { chunk, done } of chunksOf(items, weightOf)) {
      signal?.throwIfAborted();
      const turns = slices(chunk, JOBS_PER_TURN).map((some) =>
        line.inBulkTurn(some, () => Promise.allSettled(some.map(workOn))),
      );
      try {
        // Results that waited for their whole chunk would reach the old generation.
        for (let turn; (turn = turns.shift());) {
          for (const outcome of await turn) {
            if (outcome.status === 'rejected') throw outcome.reason;
            onResult?.(outcome.value);
          }
        }
      } finally {
        await Promise.all(turns);
      }
      onProgress?.(done);
    }
  };
}

function* chunksOf<Item>(
  items: Iterable<Item>,
  weightOf: (item: Item) => number,
): Generator<{ chunk: Item[]; done: number }> {
  let chunk: Item[] = [];
  let [done, full] = [0, CHUNK_WEIGHT];
  for (const item of items) {
    chunk.push(item);
    if ((done += weightOf(item)) < full) continue;
    yield { chunk, done };
    [chunk, full] = [[], done + CHUNK_WEIGHT];
  }
  if (chunk.length > 0) yield { chunk, done };
}
