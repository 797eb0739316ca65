import { NO_STREAM, type Append, type StoredEvent } from '../event-log.js';
import { numberOf, type AppendRequest, type ReadRequest, type WireRecord } from './protocol.js';

/** How many events the server searches before it lets other readers have a turn. */
const SEARCH_WINDOW = 4096;

/** The type of a tombstone, which is written into the stream that it ends. */
export const TOMBSTONE = '$streamDeleted';

/** Comes before a stream's name in the name of the stream that holds its metadata. */
export const METADATA_OF = '$$';

/** A place in `$all`. The two numbers differ only for other applications' multi-step transactions. */
export interface Place {
  readonly position: number;
  readonly prepare: number;
}

type Direction = 'FORWARDS' | 'BACKWARDS';

/** An event as the server has it. Its stream's name starts with the prefix. */
export interface RecordedEvent extends StoredEvent, Place {}

/**
 * A whole append as one final message, which the server gets entirely or not at all. It names no deadline,
 * as that would be a time by our clock: the server applies its own write timeout.
 */
export function appendRequest(
  halves: AppendRequest['id']['halves'],
  name: string,
  { expectedRevision, events }: Append,
): AppendRequest {
  const stream = { name };
  return {
    id: { halves },
    options:
      expectedRevision === NO_STREAM ? { stream, noStream: {} } : { stream, revision: expectedRevision },
    events: events.map(({ id, type, metadata, data }) => ({
      id: { text: id },
      properties: { type, 'content-type': 'application/json' },
      metadata,
      data,
    })),
    isFinal: true,
  };
}

/** Compatibility level 1 makes the server name the stream's last revision, so that a missing end shows. */
export function readStreamRequest(name: string, revision: number, count: number): ReadRequest {
  const inStream = { stream: { name }, revision };
  return { inStream, backwards: false, count: bounded(count), control: { compatibility: 1 } };
}

/** The newest metadata of a stream, which the server keeps in a stream of its own. */
export function readMetadataRequest(stream: string): ReadRequest {
  return { inStream: { stream: { name: METADATA_OF + stream }, end: {} }, backwards: true, count: 1 };
}

/** Forwards includes the event at `from`, and backwards does not. Without `from`, reads the whole log. */
export function readAllRequest(direction: Direction, from: Place | undefined, count: number): ReadRequest {
  const backwards = direction === 'BACKWARDS';
  const edge = backwards ? { end: {} } : { start: {} };
  const inAll = from ? { position: { commit: from.position, prepare: from.prepare } } : edge;
  return { inAll, backwards, count: bounded(count) };
}

/** Everything from `from` on whose type is one of `types`. The server passes over the rest. */
export function searchAllRequest(from: Place | undefined, types: string[]): ReadRequest {
  const filter = { types: { prefixes: types }, window: SEARCH_WINDOW };
  return { ...readAllRequest('FORWARDS', from, Infinity), filter };
}

export function recordedEvent(record: WireRecord): RecordedEvent {
  return {
    id: record.id?.text ?? '',
    type: record.properties.type ?? '',
    metadata: record.metadata,
    data: record.data,
    stream: record.stream?.name ?? '',
    revision: numberOf(record.revision),
    position: numberOf(record.commit),
    prepare: numberOf(record.prepare),
  };
}

export function isSame(one: Pick<RecordedEvent, 'id' | 'position'>, other: RecordedEvent): boolean {
  return one.id === other.id && one.position === other.position;
}

/** `stream` is the ledger's name for it, without the prefix. */
export function toStoredEvent(record: RecordedEvent, stream: string): StoredEvent {
  const { id, type, metadata, data, revision, position } = record;
  return { id, type, metadata, data, stream, revision, position };
}

function bounded(count: number): number {
  return Math.min(count, Number.MAX_SAFE_INTEGER);
}
