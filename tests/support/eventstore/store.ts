import { randomUUID } from 'node:crypto';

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

/** The largest revision, which as `$tb` marks a soft delete. */
const DELETED = '9223372036854775807';

/** EventStoreDB's storage rules: expected revisions, idempotency by id, and positions that are byte offsets. */
export class Store {
  all: Recorded[] = [];
  readonly streams = new Map<string, Recorded[]>();
  readonly tombstoned = new Set<string>();
  /** All that de-duplicates under `any`. A new leader starts without it. */
  readonly recentIds = new Map<string, Recorded>();
  #end = 0;

  constructor() {
    this.reset();
  }

  /** Leaves what a new server holds: system events only. */
  reset() {
    this.putBack([]);
    this.addForeign('$user-admin', 1, '$UserCreated');
    this.addForeign('$$$scavenges', 1, '$metadata');
  }

  /** Leaves only the events of an earlier copy of `all`. */
  putBack(all: readonly Recorded[]) {
    this.all = [];
    this.#end = 0;
    for (const index of [this.streams, this.tombstoned, this.recentIds]) index.clear();
    for (const event of all) this.#record(event.stream, event);
  }

  metadataOf(stream: string): { $tb?: number; $maxCount?: number; $acl?: Record<string, string[]> } {
    const newest = this.streams.get(`$$${stream}`)?.at(-1);
    return newest?.contentType === 'application/json' ? JSON.parse(newest.data.toString()) : {};
  }

  isSoftDeleted(stream: string) {
    return this.metadataOf(stream).$tb === Number(DELETED);
  }

  /** The first revision that a read of the stream gives. `$all` keeps the earlier ones. */
  firstRevision(stream: string) {
    const { $tb = 0, $maxCount = Infinity } = this.metadataOf(stream);
    return Math.max($tb, (this.streams.get(stream)?.length ?? 0) - $maxCount);
  }

  softDelete(stream: string) {
    this.#recordSystem(`$$${stream}`, '$metadata', `{"$tb":${DELETED}}`);
  }

  tombstone(stream: string) {
    this.#recordSystem(stream, '$streamDeleted', '');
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
    } else if (expected !== held.length - 1 && !(expected === -1 && this.isSoftDeleted(stream))) {
      const repeat = events.every(({ id }, index) => held[expected + 1 + index]?.id === id);
      return repeat && events.length > 0 ? success(held[expected + events.length]) : conflict;
    }
    const revived = stream.replace(/^\$\$/, '');
    const revival = this.isSoftDeleted(revived) && { $tb: this.streams.get(revived)?.length ?? 0 };
    const last = events.map((event) => this.#record(stream, event)).at(-1) ?? held.at(-1);
    // Any write to a soft-deleted stream, or to its metadata, begins it again after the deleted events.
    if (revival) {
      this.#recordSystem(
        `$$${revived}`,
        '$metadata',
        JSON.stringify({ ...this.metadataOf(revived), ...revival }),
      );
    }
    return success(last);
  }

  /** Where a position falls in `all`, or nothing if it is inside a record, or beyond the end for a read backwards. */
  indexAt(position: number, forwards: boolean) {
    if (position > this.#end && !forwards) return undefined;
    if (position >= this.#end) return this.all.length;
    const index = this.all.findLastIndex((event) => event.position <= position);
    return this.all[index]?.position === position ? index : undefined;
  }

  #recordSystem(stream: string, type: string, data: string) {
    const body = { contentType: 'application/json', metadata: Buffer.of(), data: Buffer.from(data) };
    this.#record(stream, { ...body, id: randomUUID(), type });
  }

  #record(stream: string, event: Proposed) {
    const held = this.streams.get(stream) ?? [];
    const recorded = { ...event, stream, revision: held.length, position: this.#end, createdMs: Date.now() };
    this.#end += RECORD_OVERHEAD + stream.length + sizeOf(event);
    held.push(recorded);
    this.streams.set(stream, held);
    this.all.push(recorded);
    if (event.type === '$streamDeleted') this.tombstoned.add(stream);
    this.recentIds.set(`${stream} ${event.id}`, recorded);
    return recorded;
  }
}

function sizeOf({ data, metadata, type }: Proposed) {
  return data.length + metadata.length + 2 * type.length;
}

function success(last: Recorded | undefined): WriteResult {
  return { kind: 'success', revision: last?.revision ?? -1, position: last?.position ?? 0 };
}
