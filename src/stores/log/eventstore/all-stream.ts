import { LOG_START, type EventLog, type StoredEvent } from '../event-log.js';
import {
  isSame,
  readAllRequest,
  TOMBSTONE,
  toStoredEvent,
  type Place,
  type RecordedEvent,
} from './messages.js';
import type { ReadPage } from './reader.js';

const FIRST_PAGE = 4;
const LARGEST_PAGE = 4096;

type ReadRecords = (...request: Parameters<typeof readAllRequest>) => Promise<RecordedEvent[]>;

/** The ledger's name for a record's stream, or nothing if the record is not the ledger's. */
type OwnStream = (record: RecordedEvent) => string | undefined;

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
  readPage: ReadPage,
  ownName: (name: string) => string | undefined,
): Pick<EventLog, 'readAll' | 'head'> {
  const read: ReadRecords = async (...request) => (await readPage(readAllRequest(...request))).records;
  const ownStream: OwnStream = (record) => (record.type === TOMBSTONE ? undefined : ownName(record.stream));
  return { readAll: forwards(read, ownStream), head: backwards(read, ownStream) };
}

function forwards(read: ReadRecords, ownStream: OwnStream): EventLog['readAll'] {
  let tail: ForeignTail | undefined;

  async function startAfter(position: number): Promise<Place | undefined> {
    const known = tail;
    if (known && known.after <= position && position < known.last.position) {
      // Another log may refuse the position. If the server is down instead, the next read says so.
      const [found] = await read('FORWARDS', known.last, 1).catch(() => []);
      if (found && isSame(found, known.last)) return found;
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
      const page = await read('FORWARDS', from, count);
      for (const record of page) {
        const stream = ownStream(record);
        if (!stream || record.position === from?.position) continue;
        if (events.push(toStoredEvent(record, stream)) === limit) return events;
      }
      const last = page.at(-1);
      if (!last || page.length < count) {
        if (last && !ownStream(last)) tail = { after: events.at(-1)?.position ?? afterPosition, last };
        return events;
      }
      from = last;
    }
  };
}

function backwards(read: ReadRecords, ownStream: OwnStream): EventLog['head'] {
  /** `head` was the ledger's newest event when `newest` was the server's. */
  let known: { readonly newest: RecordedEvent; readonly head: StoredEvent | undefined } | undefined;

  return async (beforePosition) => {
    const earlier = known;
    let from = beforePosition === undefined ? undefined : ownPlace(beforePosition);
    let newest: RecordedEvent | undefined;
    for (let count = FIRST_PAGE; ; count = grow(count)) {
      const page = await read('BACKWARDS', from, count);
      newest ??= page[0];
      const found = page.find((record) => ownStream(record) || (earlier && isSame(record, earlier.newest)));
      const last = page.at(-1);
      if (found || !last || page.length < count) {
        const stream = found && ownStream(found);
        const head = found && (stream ? toStoredEvent(found, stream) : earlier?.head);
        if (newest && beforePosition === undefined) known = { newest, head };
        return head;
      }
      from = last;
    }
  };
}

function ownPlace(position: number): Place {
  return { position, prepare: position };
}

function grow(pageSize: number): number {
  return Math.min(pageSize * 8, LARGEST_PAGE);
}
