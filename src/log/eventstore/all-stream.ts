import { LOG_START, type EventLog, type StoredEvent } from '../event-log.js';
import {
  idOf,
  placeOf,
  readAllRequest,
  streamOf,
  toStoredEvent,
  type Place,
  type RecordedEvent,
} from './messages.js';
import type { ReadRecords } from './reader.js';

const FIRST_PAGE = 4;
const LARGEST_PAGE = 4096;

type IsOurs = (record: RecordedEvent) => boolean;

/** None of the ledger's events lies after the position `after`, up to and including `last`. */
interface ForeignTail {
  readonly after: number;
  readonly last: RecordedEvent;
}

/**
 * The ledger's events in `$all`, which also holds the server's and other applications'. Both directions
 * remember the foreign events at the end, so that an idle poll does not read them again. What they remember
 * counts only while the same event id is found in the same place: the server may have been restored since.
 */
export function openAllStream(
  read: ReadRecords,
  ownsStream: (stream: string) => boolean,
): Pick<EventLog, 'readAll' | 'head'> {
  const isOurs: IsOurs = (record) => {
    const stream = streamOf(record);
    return !stream.startsWith('$') && ownsStream(stream);
  };
  return { readAll: forwards(read, isOurs), head: backwards(read, isOurs) };
}

function forwards(read: ReadRecords, isOurs: IsOurs): EventLog['readAll'] {
  let tail: ForeignTail | undefined;

  async function startAfter(position: number): Promise<Place | undefined> {
    const known = tail;
    if (known && known.after <= position && position < placeOf(known.last).position) {
      // Another log may refuse the position. If the server is down instead, the next read says so.
      const [found] = await read(readAllRequest('FORWARDS', placeOf(known.last), 1)).catch(() => []);
      if (found && isSame(found, known.last)) return placeOf(found);
      tail = undefined;
    }
    return position === LOG_START ? undefined : ownPlace(position);
  }

  return async (afterPosition, limit) => {
    const events: StoredEvent[] = [];
    let from = await startAfter(afterPosition);
    for (let least = FIRST_PAGE; ; least = grow(least)) {
      // One more than is wanted, because the page begins with the event at `from`.
      const count = Math.min(Math.max(limit - events.length + 1, least), LARGEST_PAGE);
      const page = await read(readAllRequest('FORWARDS', from, count));
      for (const record of page) {
        if (!isOurs(record) || placeOf(record).position === from?.position) continue;
        if (events.push(toStoredEvent(record)) === limit) return events;
      }
      const last = page.at(-1);
      if (!last || page.length < count) {
        if (last && !isOurs(last)) tail = { after: events.at(-1)?.position ?? afterPosition, last };
        return events;
      }
      from = placeOf(last);
    }
  };
}

function backwards(read: ReadRecords, isOurs: IsOurs): EventLog['head'] {
  /** `head` was the ledger's newest event when `newest` was the server's. */
  let known: { readonly newest: RecordedEvent; readonly head: StoredEvent | undefined } | undefined;

  return async (beforePosition) => {
    const earlier = known;
    let from = beforePosition === undefined ? undefined : ownPlace(beforePosition);
    let newest: RecordedEvent | undefined;
    for (let count = FIRST_PAGE; ; count = grow(count)) {
      const page = await read(readAllRequest('BACKWARDS', from, count));
      newest ??= page[0];
      const found = page.find((record) => isOurs(record) || (earlier && isSame(record, earlier.newest)));
      const last = page.at(-1);
      if (found || !last || page.length < count) {
        const head = found && (isOurs(found) ? toStoredEvent(found) : earlier?.head);
        if (newest && beforePosition === undefined) known = { newest, head };
        return head;
      }
      from = placeOf(last);
    }
  };
}

function ownPlace(position: number): Place {
  return { position, prepare: position };
}

function isSame(one: RecordedEvent, other: RecordedEvent): boolean {
  return idOf(one) === idOf(other) && placeOf(one).position === placeOf(other).position;
}

function grow(pageSize: number): number {
  return Math.min(pageSize * 8, LARGEST_PAGE);
}
