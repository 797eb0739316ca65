import { z } from 'zod';
import { LedgerError, messageOf, validationFailed } from '../../../domain/errors.js';
import { parse } from '../../../domain/fields.js';
import { RESTORE_STREAM, streamKind } from '../../../domain/streams.js';
import { decisionIn } from '../../../ledger/decisions.js';
import { eventView } from '../../../ledger/groups.js';
import { unlessDeleted } from '../../../ledger/stream-damage.js';
import { byteSize, LOG_START, type EventLog, type StoredEvent } from '../../../stores/log/event-log.js';
import { logFrames } from '../../../stores/log/read.js';
import { decodeCursor, encodeCursor } from '../../../domain/paging.js';
import { endOfHistory } from '../history.js';
import { eventQuerySchema, type EventPage, type EventQuery } from '../schemas.js';

const MAX_PAGE_BYTES = 8 * 1024 * 1024;
const READ_EVENTS = 256;

/** A cursor names an event and not a position, so it survives a restore and fits no other ledger. */
const placeSchema = z.tuple([z.string().max(64), z.int().min(0), z.string()]);

/** A page holds whole decisions: as many as fit in `limit` events, and always the first. */
export async function eventPage(log: EventLog, query: EventQuery): Promise<EventPage> {
  const { cursor, limit, without } = parse(eventQuerySchema, query);
  const leftOut = new Set([RESTORE_STREAM, ...(without?.split(',') ?? [])]);
  const events: StoredEvent[] = [];
  const page = (isLast: boolean): EventPage => {
    const last = events.at(-1);
    const after = last ? encodeCursor([last.stream, last.revision, last.id]) : (cursor ?? null);
    return { items: events.map(eventView), next: isLast ? null : after, cursor: after };
  };
  const end = await endOfHistory(log, await log.head());
  let bytes = 0;
  const start = await positionOf(log, cursor);
  for await (const frames of logFrames(log, start, Math.min(limit + 8, READ_EVENTS))) {
    for (const frame of frames) {
      if (frame.last.position > end) return page(true);
      try {
        if (leftOut.has(frame.stream) || !decisionIn(frame)) continue;
      } catch (error) {
        // What came before the damage is given. Only a reader that names the stream goes on, so none misses it unawares.
        if (events.length > 0) return page(false);
        const message = `${messageOf(error)} To read on, add ${frame.stream} to "without", and keep this cursor to fetch its events later.`;
        throw new LedgerError('STREAM_UNREADABLE', message, { stream: frame.stream });
      }
      bytes += byteSize(frame.stored);
      const isFull = events.length + frame.stored.length > limit || bytes > MAX_PAGE_BYTES;
      if (isFull && events.length > 0) return page(false);
      events.push(...frame.stored);
    }
  }
  return page(true);
}

async function positionOf(log: EventLog, cursor: string | undefined): Promise<number> {
  const place = decodeCursor(cursor, placeSchema);
  if (!place) return LOG_START;
  const [stream, revision, id] = place;
  const found = streamKind(stream) ? await log.readStream(stream, revision, 1).catch(unlessDeleted) : [];
  const event = found ? found[0] : await searchFor(log, id);
  if (event?.id === id) return event.position;
  const message = 'names an event that this log does not hold. Start again without it';
  throw validationFailed({ field: 'cursor', message });
}

/** EventStoreDB keeps a deleted stream's events in the log until it scavenges. */
async function searchFor(log: EventLog, id: string): Promise<StoredEvent | undefined> {
  for await (const frames of logFrames(log, LOG_START)) {
    const found = frames.flatMap(({ stored }) => stored).find((event) => event.id === id);
    if (found) return found;
  }
  return undefined;
}
