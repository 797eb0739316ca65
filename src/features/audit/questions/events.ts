import { setImmediate as letOthersRun } from 'node:timers/promises';
import { z } from 'zod';
import { LedgerError, validationFailed } from '../../../domain/errors.js';
import { parse } from '../../../domain/fields.js';
import { isListing } from '../../../domain/listed-lots.js';
import { RESTORE_STREAM, streamKind } from '../../../domain/streams.js';
import { decisionIn } from '../../../ledger/decisions.js';
import { eventView } from '../../../ledger/groups.js';
import { unlessDeleted } from '../../../ledger/stream-damage.js';
import { byteSize, LOG_START, type EventLog, type StoredEvent } from '../../../stores/log/event-log.js';
import { logFrames } from '../../../stores/log/read.js';
import { decodeCursor, encodeCursor } from '../../../domain/paging.js';
import { reasonOf } from '../../../messages/failure.js';
import { endOfHistory } from '../history.js';
import { eventQuerySchema, type EventPage, type EventQuery } from '../schemas.js';
import { say } from '../wording.js';

const MAX_PAGE_BYTES = 8 * 1024 * 1024;
const READ_EVENTS = 256;
/** A filter that finds little must not make one request read the whole log. */
const MAX_SEARCHED_EVENTS = 10_000;

/** A cursor names an event and not a position, so it survives a restore and fits no other ledger. */
const placeSchema = z.tuple([z.string().max(64), z.int().min(0), z.string()]);

/**
 * A page holds whole decisions: as many as fit in `limit` events, and always the first. With `type` it holds
 * only those of their events, and the cursor moves past the others too.
 */
export async function eventPage(log: EventLog, query: EventQuery): Promise<EventPage> {
  const { cursor, limit, without, type } = parse(eventQuerySchema, query);
  const leftOut = new Set([RESTORE_STREAM, ...(without?.split(',') ?? [])]);
  const types = type?.split(',');
  const events: StoredEvent[] = [];
  let last: StoredEvent | undefined;
  const page = (isLast: boolean): EventPage => {
    const after = last ? encodeCursor([last.stream, last.revision, last.id]) : (cursor ?? null);
    return { items: events.map(eventView), next: isLast ? null : after, cursor: after };
  };
  const end = await endOfHistory(log, await log.head());
  let bytes = 0;
  let searched = 0;
  const start = await positionOf(log, cursor);
  for await (const frames of logFrames(log, start, types ? READ_EVENTS : Math.min(limit + 8, READ_EVENTS))) {
    for (const frame of frames) {
      if (frame.last.position > end) return page(true);
      try {
        if (leftOut.has(frame.stream) || !decisionIn(frame)) continue;
      } catch (error) {
        // What came before the damage is given. Only a reader that names the stream goes on, so none misses it unawares.
        if (last) return page(false);
        const message = say.readOn({ cause: reasonOf(error), stream: frame.stream });
        throw new LedgerError('STREAM_UNREADABLE', message, { stream: frame.stream });
      }
      if (searched >= MAX_SEARCHED_EVENTS) return page(false);
      const wanted = types ? ofTypes(frame.stored, types) : frame.stored;
      bytes += byteSize(wanted);
      const isFull = events.length + wanted.length > limit || bytes > MAX_PAGE_BYTES;
      if (isFull && events.length > 0) return page(false);
      events.push(...wanted);
      searched += frame.stored.length;
      last = frame.last;
    }
    await letOthersRun();
  }
  return page(true);
}

/** The events that list another's lots come just before it, and go with it. */
function ofTypes(stored: readonly StoredEvent[], types: readonly string[]): StoredEvent[] {
  return stored.filter(({ type }, index) => {
    const owner = stored.find((each, place) => place >= index && !isListing(each));
    return types.includes(type) || types.includes(owner?.type ?? type);
  });
}

async function positionOf(log: EventLog, cursor: string | undefined): Promise<number> {
  const place = decodeCursor(cursor, placeSchema);
  if (!place) return LOG_START;
  const [stream, revision, id] = place;
  const found = streamKind(stream) ? await log.readStream(stream, revision, 1).catch(unlessDeleted) : [];
  const event = found ? found[0] : await searchFor(log, id);
  if (event?.id === id) return event.position;
  throw validationFailed({ field: 'cursor', message: say.unknownCursor() });
}

/** EventStoreDB keeps a deleted stream's events in the log until it scavenges. */
async function searchFor(log: EventLog, id: string): Promise<StoredEvent | undefined> {
  for await (const frames of logFrames(log, LOG_START)) {
    const found = frames.flatMap(({ stored }) => stored).find((event) => event.id === id);
    if (found) return found;
  }
  return undefined;
}
