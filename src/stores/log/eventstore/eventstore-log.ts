import { LogUnavailableError, StreamDeletedError, type EventLog } from '../event-log.js';
import { openAllStream } from './all-stream.js';
import { createAppender } from './appender.js';
import { openConnection } from './connection.js';
import { searchDeletions } from './deletions.js';
import { createReader } from './reader.js';
import { explained } from './refusals.js';
import { openStreams } from './streams.js';

/** Longer than the server's own 2 s write timeout, so that its answer normally comes first. */
const TIMEOUT_MS = 5_000;

interface EventStoreOptions {
  /** Which streams are the ledger's. `readAll` and `head` pass over the rest. */
  readonly ownsStream: (stream: string) => boolean;
  /** Starts every stream's name on the server. Nothing above the log sees it, so no hash covers it. */
  readonly prefix?: string;
  /** Where to note how far the log has been searched for this ledger's deleted streams. */
  readonly bookmarkFile?: string;
  /** Bounds each wait: for a free slot, for a connection, and for an answer. */
  readonly timeoutMs?: number;
}

/** The log in EventStoreDB. Connects on first use, and again after any failure. */
export function openEventStoreLog(url: string, options: EventStoreOptions): EventLog {
  const { ownsStream, prefix = '', timeoutMs = TIMEOUT_MS } = options;
  const connection = openConnection(url, timeoutMs);
  const read = createReader(connection, timeoutMs);
  const { readStream, mustBeNew } = openStreams(read, prefix);
  const appender = createAppender(connection, timeoutMs, prefix, mustBeNew);
  const all = openAllStream(read, ownName);
  const deletedStreams = searchDeletions(read, ownName, options.bookmarkFile);

  /** The ledger's name for a stream on the server, or nothing if it is not the ledger's. */
  function ownName(name: string): string | undefined {
    const stream = name.slice(prefix.length);
    return !name.startsWith('$') && name.startsWith(prefix) && ownsStream(stream) ? stream : undefined;
  }

  return {
    kind: 'eventstore',
    append: (stream, expectedRevision, events) => appender.append({ stream, expectedRevision, events }),
    orderedAppender: appender.orderedAppender,
    readStream: (stream, fromRevision, limit) => readStream(stream, fromRevision, limit).catch(unavailable),
    readAll: (afterPosition, limit) => all.readAll(afterPosition, limit).catch(allUnavailable),
    head: (beforePosition) => all.head(beforePosition).catch(allUnavailable),
    deletedStreams: (afresh) => deletedStreams(afresh).catch(allUnavailable),
    async close() {
      await appender.close();
      connection.close();
    },
  };
}

function unavailable(cause: unknown): never {
  throw cause instanceof StreamDeletedError ? cause : new LogUnavailableError(cause);
}

function allUnavailable(cause: unknown): never {
  unavailable(explained(cause, 'read', '$all'));
}
