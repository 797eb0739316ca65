import { z } from 'zod';
import { validationFailed } from '../../../domain/errors.js';
import { parse } from '../../../domain/fields.js';
import { RESTORE_STREAM, streamKind } from '../../../domain/streams.js';
import { decisionIn } from '../../../ledger/decisions.js';
import { eventView } from '../../../ledger/groups.js';
import { byteSize, LOG_START, type EventLog, type StoredEvent } from '../../../stores/log/event-log.js';
import { logFrames } from '../../../stores/log/read.js';
import { decodeCursor, encodeCursor, pageQuerySchema, type PageQuery } from '../../../domain/paging.js';
import { endOfHistory } from '../history.js';
import type { EventPage } from '../schemas.js';

const MAX_PAGE_BYTES = 8 * 1024 * 1024;
const READ_EVENTS = 256;

/** A cursor names an event and not a position, so it survives a restore and fits no other ledger. */
const placeSchema = z.tuple([z.string().max(64), z.int().min(0), z.string()]);

/** A page holds whole decisions: as many as fit in `limit` events, and always the first. */
export async function eventPage(log: EventLog, query: PageQuery): Promise<EventPage> {
  const { cursor, limit } = parse(pageQuerySchema, query);
  const events: StoredEvent[] = [];
  const page = (isLast: boolean): EventPage => {
    const last = events.at(-1);
    const after = last ? encodeCursor([last.stream, last.revision, last.id]) : (cursor ?? null);
    return { items: events.map(eventView), next: isLast ? null : after, cursor: after };
  };
  const end = await endOfHistory(log, await log.head());
  let bytes = 0;
  for await (const frames of logFrames(
    log,
    await positionOf(log, cursor),
    Math.min(limit + 8, READ_EVENTS),
  )) {
    for (const frame of frames) {
      if (frame.last.position > end) return page(true);
      // What came before the damage is given, and the next page is refused.
      if (frame.status === 'unreadable' && events.length > 0) return page(false);
      if (frame.stream === RESTORE_STREAM || !decisionIn(frame)) continue;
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
  const [event] = streamKind(stream) ? await log.readStream(stream, revision, 1) : [];
  if (event?.id === id) return event.position;
  throw validationFailed({
    field: 'cursor',
    message: 'names an event that this log does not hold. Start again without it',
  });
}
