import { LRUCache } from 'lru-cache';
import type { Message } from '../../messages/message.js';
import { deletionOf } from './damage.js';
import { detached, EMPTY_HEAD, expectedHash, recordedHash, type StreamHead } from './envelope.js';
import { LOG_START, StreamDeletedError, type EventLog, type StoredEvent } from './event-log.js';
import { foreignTest } from './foreign.js';
import type { Flaw, Flaws } from './framing.js';
import { say } from './wording.js';

/** About 20 MiB. */
const CACHED_STREAMS = 100_000;

const FOREIGN: Flaw = { status: 'foreign', problem: say.foreign() };
const OUT_OF_PLACE = unreadable(say.outOfPlace());

/** Judges the pages of one reading, in order. Each event is checked against the hash that the one before it carries. */
export type ChainCheck = (page: readonly StoredEvent[]) => Flaws | Promise<Flaws>;

/** A stream's head, and the reading that came to it. */
type ReadHead = StreamHead & { readonly reading: symbol };
type Heads = LRUCache<string, ReadHead>;

/** Spares a reader that goes on where it stopped one more read for each stream. */
const headsByLog = new WeakMap<EventLog, Heads>();

export function headAt(event: StoredEvent): StreamHead {
  return { revision: event.revision, hash: recordedHash(event) };
}

/** For the events of one stream that follow `head`. */
export function streamCheck(log: EventLog, head: StreamHead): ChainCheck {
  const isForeign = foreignTest(log);
  return (page) => {
    const flaws = new Map<StoredEvent, Flaw>();
    for (const event of page) {
      const flaw = isForeign(event) ? FOREIGN : flawAfter(head, event);
      if (flaw) flaws.set(event, flaw);
      head = headAt(event);
    }
    return flaws;
  };
}

/** For events in log order. An event that does not follow the head that is remembered for its stream is looked up in the log. */
export function logCheck(log: EventLog, afterPosition: number): ChainCheck {
  const isForeign = foreignTest(log);
  const heads = afterPosition === LOG_START ? newHeads() : (headsByLog.get(log) ?? newHeads());
  if (afterPosition !== LOG_START) headsByLog.set(log, heads);
  const reading = Symbol();
  return async (page) => {
    const flaws = new Map<StoredEvent, Flaw>();
    const doubtful: StoredEvent[] = [];
    const pageHeads = new Map<string, ReadHead>();
    for (const event of page) {
      if (isForeign(event)) {
        flaws.set(event, FOREIGN);
        continue;
      }
      const head = pageHeads.get(event.stream) ?? heads.get(event.stream);
      if (head?.reading === reading && head.revision >= event.revision) {
        flaws.set(event, OUT_OF_PLACE);
        continue;
      }
      if (flawAfter(head ?? EMPTY_HEAD, event)) doubtful.push(event);
      pageHeads.set(event.stream, { revision: event.revision, hash: recordedHash(event), reading });
    }
    for (const [stream, head] of pageHeads) heads.set(stream, { ...head, hash: detached(head.hash) });
    const found = await Promise.all(doubtful.map((event) => flawInLog(log, event)));
    doubtful.forEach((event, index) => found[index] && flaws.set(event, found[index]));
    return flaws;
  };
}

/** Reads the event before this one from its stream. */
export async function flawInLog(log: EventLog, event: StoredEvent): Promise<Flaw | undefined> {
  const { stream, revision, position } = event;
  let near: StoredEvent[];
  try {
    near = await log.readStream(stream, Math.max(revision - 1, 0), 2);
  } catch (error) {
    if (error instanceof StreamDeletedError) return unreadable(deletionOf(stream).problem);
    throw error;
  }
  const [before, itself] = [revision - 1, revision].map((at) => near.find((each) => each.revision === at));
  if (!before && revision > 0) return unreadable(say.afterGap());
  if (itself?.position !== position || (before && before.position > position)) return OUT_OF_PLACE;
  return flawAfter(before ? headAt(before) : EMPTY_HEAD, event);
}

function flawAfter(head: StreamHead, event: StoredEvent): Flaw | undefined {
  if (event.revision !== head.revision + 1) return unreadable(say.afterGap());
  if (expectedHash(head.hash, event) !== recordedHash(event)) return unreadable(say.wrongHash());
  return undefined;
}

function unreadable(problem: Message): Flaw {
  return { status: 'unreadable', problem };
}

function newHeads(): Heads {
  // Bounded by size, since `max` would allocate for every entry at once.
  return new LRUCache({ maxSize: CACHED_STREAMS, sizeCalculation: () => 1 });
}
