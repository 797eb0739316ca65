import { LRUCache } from 'lru-cache';
import type { StreamModel } from './models.js';
import type { StreamCursor } from './stream-cursor.js';

/** A stream up to this long is folded again in well under a millisecond. */
const SHORT_STREAM_EVENTS = 64;

/** Up to this part of the cache, everything is kept. */
const OPEN_SHARE = 1 / 8;

const REMEMBERED_VISITORS = 50_000;

/**
 * The states of streams that have no work queued. Once it is filling, it keeps a short stream only from its
 * second use, so that a sweep over every account neither pushes out the busy ones nor ages a heap of garbage.
 */
export class StateCache<State, Event> {
  readonly #cursors: LRUCache<string, StreamCursor<State, Event>>;
  readonly #visitors = new Set<string>();

  constructor(private readonly model: StreamModel<State, Event>) {
    this.#cursors = new LRUCache({
      maxSize: model.cacheBytes,
      // The cache silently refuses an entry above its size, and a huge account is the one that needs it most.
      sizeCalculation: ({ state }) => Math.min(model.bytesOf(state), Math.ceil(model.cacheBytes / 2)),
    });
  }

  take(subject: string): StreamCursor<State, Event> | undefined {
    const cursor = this.#cursors.peek(subject);
    if (cursor) this.#cursors.delete(subject);
    return cursor;
  }

  offer(cursor: StreamCursor<State, Event>, wasCached: boolean): void {
    const { subject, tip } = cursor;
    const hasRoom = this.#cursors.calculatedSize < this.model.cacheBytes * OPEN_SHARE;
    if (wasCached || hasRoom || tip.revision >= SHORT_STREAM_EVENTS || this.#visitors.delete(subject)) {
      this.#cursors.set(subject, cursor);
      return;
    }
    if (this.#visitors.size >= REMEMBERED_VISITORS) this.#visitors.clear();
    this.#visitors.add(subject);
  }
}
