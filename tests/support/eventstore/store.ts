import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';

export interface Proposed {
  readonly id: string;
  readonly type: string;
  readonly contentType: string;
  readonly metadata: Buffer;
  readonly data: Buffer;
}

export interface Recorded extends Proposed {
  readonly stream: string;
  readonly revision: number;
  readonly position: number;
  readonly createdMs: number;
}

export interface Write {
  readonly stream: string;
  /** -1 stands for `no_stream`. */
  readonly expected: number | 'any' | 'stream_exists';
  readonly events: readonly Proposed[];
}

export type WriteResult =
  | { readonly kind: 'success'; readonly revision: number; readonly position: number }
  | { readonly kind: 'conflict'; readonly revision: number }
  | { readonly kind: 'too-large' | 'deleted' };

export const MAX_APPEND_SIZE = 1024 * 1024;
const RECORD_OVERHEAD = 97;

/** EventStoreDB's storage rules: expected revisions, idempotency by id, and positions that are byte offsets. */
export class Store extends EventEmitter {
  all: Recorded[] = [];
  readonly streams = new Map<string, Recorded[]>();
  readonly tombstoned = new Set<string>();
  /** The first revision that stream reads give, as after `$tb` or `$maxCount`. */
  readonly truncatedBefore = new Map<string, number>();
  /** All that de-duplicates under `any`. A new leader starts without it. */
  readonly recentIds = new Map<string, Recorded>();
  #end = 0;

  constructor() {
    super();
    this.setMaxListeners(0);
    this.reset();
  }

  /** Leaves what a new server holds: system events only. */
  reset() {
    this.all = [];
    this.#end = 0;
    this.streams.clear();
    this.recentIds.clear();
    this.addForeign('$user-admin', 1, '$UserCreated');
    this.addForeign('$$$scavenges', 1, '$metadata');
  }

  addForeign(stream: string, count: number, type = 'SomethingHappened') {
    const body = {
      type,
      contentType: 'application/octet-stream',
      metadata: Buffer.of(),
      data: Buffer.of(255),
    };
    for (let made = 0; made < count; made++) this.#record(stream, { ...body, id: randomUUID() });
  }

  write({ stream, expected, events }: Write): WriteResult {
    if (events.reduce((sum, event) => sum + sizeOf(event), 0) > MAX_APPEND_SIZE) return { kind: 'too-large' };
    if (this.tombstoned.has(stream)) return { kind: 'deleted' };
    const held = this.streams.get(stream) ?? [];
    const conflict = { kind: 'conflict', revision: held.length - 1 } as const;
    if (expected === 'stream_exists' && held.length === 0) return conflict;
    if (typeof expected !== 'number') {
      const known = events.map(({ id }) => this.recentIds.get(`${stream} ${id}`));
      if (known[0]) return known.every(Boolean) ? success(known.at(-1)) : conflict;
    } else if (expected !== held.length - 1) {
      const repeat = events.every(({ id }, index) => held[expected + 1 + index]?.id === id);
      return repeat && events.length > 0 ? success(held[expected + events.length]) : conflict;
    }
    return success(events.map((event) => this.#record(stream, event)).at(-1) ?? held.at(-1));
  }

  /** Where a position falls in `all`, or nothing if it is inside a record. */
  indexAt(position: number) {
    if (position >= this.#end) return this.all.length;
    const index = this.all.findLastIndex((event) => event.position <= position);
    return this.all[index]?.position === position ? index : undefined;
  }

  #record(stream: string, event: Proposed) {
    const held = this.streams.get(stream) ?? [];
    const recorded = { ...event, stream, revision: held.length, position: this.#end, createdMs: Date.now() };
    this.#end += RECORD_OVERHEAD + stream.length + sizeOf(event);
    held.push(recorded);
    this.streams.set(stream, held);
    this.all.push(recorded);
    this.recentIds.set(`${stream} ${event.id}`, recorded);
    this.emit('recorded', recorded);
    return recorded;
  }
}

function sizeOf({ data, metadata, type }: Proposed) {
  return data.length + metadata.length + 2 * type.length;
}

function success(last: Recorded | undefined): WriteResult {
  return { kind: 'success', revision: last?.revision ?? -1, position: last?.position ?? 0 };
}
