import { LogUnavailableError, type EventLog, type StoredEvent } from '../event-log.js';
import { openAllStream } from './all-stream.js';
import { createAppender } from './appender.js';
import { openConnection } from './connection.js';
import { readStreamRequest, toStoredEvent } from './messages.js';
import { createReader } from './reader.js';

/** Longer than the server's own 2 s write timeout, so that its answer normally comes first. */
const TIMEOUT_MS = 5_000;

interface EventStoreOptions {
  /** Which streams are the ledger's. `readAll` and `head` pass over the rest. */
  readonly ownsStream: (stream: string) => boolean;
  /** Bounds each wait: for a free slot, for a connection, and for an answer. */
  readonly timeoutMs?: number;
}

/** The log in EventStoreDB. Connects on first use, and again after any failure. */
export function openEventStoreLog(url: string, options: EventStoreOptions): EventLog {
  const { ownsStream, timeoutMs = TIMEOUT_MS } = options;
  const connection = openConnection(url, timeoutMs);
  const appender = createAppender(connection, timeoutMs);
  const read = createReader(connection, timeoutMs);
  const all = openAllStream(read, ownsStream);

  async function readStream(stream: string, fromRevision: number, limit: number): Promise<StoredEvent[]> {
    const events = (await read(readStreamRequest(stream, fromRevision, limit))).map(toStoredEvent);
    // A stream that was truncated or given a maximum age would otherwise pass for a shorter history.
    if (events.some(({ revision }, index) => revision !== fromRevision + index)) {
      throw new Error(`events of ${stream} have been deleted from EventStoreDB. Restore them from a backup.`);
    }
    return events;
  }

  return {
    kind: 'eventstore',
    append: (stream, expectedRevision, events) => appender.append({ stream, expectedRevision, events }),
    readStream: (stream, fromRevision, limit) => readStream(stream, fromRevision, limit).catch(unavailable),
    readAll: (afterPosition, limit) => all.readAll(afterPosition, limit).catch(unavailable),
    head: (beforePosition) => all.head(beforePosition).catch(unavailable),
    async close() {
      await appender.close();
      connection.close();
    },
  };
}

function unavailable(cause: unknown): never {
  throw new LogUnavailableError(cause);
}
