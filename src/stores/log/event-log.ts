import { Failure, reasonOf } from '../../messages/failure.js';
import type { Message } from '../../messages/message.js';
import { render } from '../../messages/render.js';
import type { DamageList } from './damage.js';
import { say } from './wording.js';

/** The revision of a stream that has no events. The first event has revision 0. */
export const NO_STREAM = -1;

/** Comes before every event's position. Positions rise in commit order, and may have gaps. */
export const LOG_START = -1;

/** EventStoreDB's limit for one append, which both logs keep so that either can hold the other's events. */
export const MAX_APPEND_BYTES = 1024 * 1024;

/** `metadata` and `data` are compact JSON, and are read back to the byte: hashes cover the text. */
export interface NewEvent {
  readonly id: string;
  readonly type: string;
  readonly metadata: string;
  readonly data: string;
}

export interface StoredEvent extends NewEvent {
  readonly stream: string;
  readonly revision: number;
  readonly position: number;
}

export interface Append {
  readonly stream: string;
  readonly expectedRevision: number;
  readonly events: readonly NewEvent[];
}

export type AppendOutcome =
  /**
   * Durable. Also the answer when these same ids already follow the expected revision.
   * `position` is the last event's. EventStoreDB may leave it out for such a repeat.
   */
  | { readonly status: 'stored'; readonly position?: number | undefined }
  /** The stream is at another revision. This call stored nothing. */
  | { readonly status: 'conflict' }
  /** This call certainly stored nothing. */
  | { readonly status: 'refused'; readonly cause: unknown }
  /** The events may be stored, now or later. Only sending them again can tell. */
  | { readonly status: 'unknown'; readonly cause: unknown };

/**
 * Stores appends in the order of the calls, which need not wait for each other. Once it knows that one has failed, it
 * refuses all that follow. It does not look whether a new stream has been deleted before, and the guard does not watch it.
 */
export type OrderedAppender = (request: Append) => Promise<AppendOutcome>;

/**
 * An ordered, durable store of events. No call waits for ever. `append` never rejects, and reads
 * reject with `LogUnavailableError`. A read gives fewer than `limit` events only at the end.
 */
export interface EventLog {
  readonly kind: 'embedded' | 'eventstore';
  append(stream: string, expectedRevision: number, events: readonly NewEvent[]): Promise<AppendOutcome>;
  /** Only on a log that may store the appends of one turn in any order. */
  readonly orderedAppender?: () => OrderedAppender;
  /**
   * One stream's events, from `fromRevision` inclusive. A stream that never existed is empty. One that has
   * been deleted, or has lost any of the events asked for, rejects with `StreamDeletedError`.
   */
  readStream(stream: string, fromRevision: number, limit: number): Promise<StoredEvent[]>;
  /** The ledger's events after a position that the log gave (or `LOG_START`), in commit order. */
  readAll(afterPosition: number, limit: number): Promise<StoredEvent[]>;
  /** The ledger's newest event, or its newest before a position that the log gave. */
  head(beforePosition?: number): Promise<StoredEvent | undefined>;
  /**
   * Only on a log whose streams can be deleted: those that are marked for it, which `readStream` confirms.
   * The server searches what is new since an earlier search, or `afresh` its whole log.
   */
  deletedStreams?(afresh?: boolean): Promise<string[]>;
  /** Only on a log that other applications share. */
  readonly isForeignType?: (type: string) => boolean;
  /** Only on the log that a ledger trades on. The readers note there what they find, and the write path heeds it. */
  readonly damage?: DamageList;
  /** Rejects if appends would fail although reads work. It stores nothing. */
  readonly checkWritable?: () => Promise<void>;
  close(): Promise<void>;
}

export class LogUnavailableError extends Failure {
  override readonly name = 'LogUnavailableError';

  constructor(cause: unknown, reason = say.unavailable({ cause: reasonOf(cause) })) {
    super(reason, { cause });
  }
}

/** The log is unavailable until an operator acts. The message says how, and any caller may see it. */
export class LogStoppedError extends LogUnavailableError {
  constructor(reason: Message, cause?: unknown) {
    super(cause ?? render(reason), reason);
  }
}

/** Also the cause of a refused append: a deleted stream is never begun again. */
export class StreamDeletedError extends Failure {
  override readonly name = 'StreamDeletedError';

  constructor(readonly stream: string) {
    super(say.streamDeleted({ stream }));
  }
}

/** What events count towards `MAX_APPEND_BYTES`, by EventStoreDB's measure. */
export function byteSize(
  events: readonly NewEvent[],
  bytesOf: (text: string) => number = (text) => Buffer.byteLength(text),
): number {
  let bytes = 0;
  for (const { type, metadata, data } of events) bytes += bytesOf(data) + bytesOf(metadata) + 2 * type.length;
  return bytes;
}

/** At least `byteSize`, without reading the text. */
export function mostBytes(events: readonly NewEvent[]): number {
  return byteSize(events, (text) => 3 * text.length);
}

export function isTooLarge(events: readonly NewEvent[]): boolean {
  return mostBytes(events) > MAX_APPEND_BYTES && byteSize(events) > MAX_APPEND_BYTES;
}
