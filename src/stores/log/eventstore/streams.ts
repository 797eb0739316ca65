import { LRUCache } from 'lru-cache';
import { StreamDeletedError, type EventLog } from '../event-log.js';
import { limitsOf } from './deletions.js';
import { readMetadataRequest, readStreamRequest, toStoredEvent } from './messages.js';
import type { ReadPage } from './reader.js';
import { explained, isTombstoned } from './refusals.js';

/** Long enough for the append that opens an account to rely on the read just before it. */
const FOUND_NEW = { max: 4096, ttl: 1000 };

interface Streams {
  readonly readStream: EventLog['readStream'];
  /** Rejects if the stream has been deleted. */
  readonly mustBeNew: (stream: string) => Promise<void>;
}

/**
 * Reads single streams. The server reports a soft-deleted stream as missing, and a truncated one as shorter.
 * Only a stream that seems to be missing costs a second call, for the metadata that tells the two apart.
 */
export function openStreams(read: ReadPage, prefix: string): Streams {
  const foundNew = new LRUCache<string, true>(FOUND_NEW);

  async function checkMetadata(stream: string): Promise<void> {
    const { records } = await read(readMetadataRequest(prefix + stream)).catch((error: unknown) =>
      fail(error, 'readMetadata', stream),
    );
    if (records.some((record) => limitsOf(record).includes('$tb'))) throw new StreamDeletedError(stream);
  }

  function fail(error: unknown, action: Parameters<typeof explained>[1], stream: string): never {
    throw isTombstoned(error) ? new StreamDeletedError(stream) : explained(error, action, prefix + stream);
  }

  return {
    async readStream(stream, fromRevision, limit) {
      const { records, lastRevision } = await read(
        readStreamRequest(prefix + stream, fromRevision, limit),
      ).catch((error: unknown) => fail(error, 'read', stream));
      if (lastRevision === undefined && records.length === 0) {
        await checkMetadata(stream);
        foundNew.set(stream, true);
        return [];
      }
      const events = records.map((record) => toStoredEvent(record, stream));
      // The last revision is missing only if the stream was deleted in the middle of this read.
      const due = Math.min(limit, (lastRevision ?? Infinity) - fromRevision + 1);
      if (events.length < due || events.some(({ revision }, index) => revision !== fromRevision + index)) {
        throw new StreamDeletedError(stream);
      }
      return events;
    },
    async mustBeNew(stream) {
      const known = foundNew.has(stream);
      foundNew.delete(stream);
      if (!known) await checkMetadata(stream);
    },
  };
}
