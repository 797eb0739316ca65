import { setImmediate as letOthersRun } from 'node:timers/promises';
import { flawInLog, logCheck, streamCheck, headAt, type ChainCheck } from './chain.js';
import { deletionOf } from './damage.js';
import { EMPTY_HEAD, type StreamHead } from './envelope.js';
import { StreamDeletedError, type EventLog, type StoredEvent } from './event-log.js';
import { envelopeOf, Framer, type Frame } from './framing.js';

// These readers check every hash, so a whole frame is an unaltered one. The frames after an unreadable one may
// be whole again, and it is for the caller to leave the rest of that stream alone.

const PAGE_EVENTS = 512;

/**
 * One stream's frames, a page at a time, from a decision's first revision or from after a head that the caller
 * has checked. A torn tail comes last, as void.
 */
export async function* streamFrames(
  log: EventLog,
  stream: string,
  start: number | StreamHead = 0,
  pageEvents = PAGE_EVENTS,
): AsyncGenerator<Frame[]> {
  const framer = new Framer();
  let check: ChainCheck | undefined = typeof start === 'number' ? undefined : streamCheck(log, start);
  // Without a head, the first read takes the event before too, for its hash.
  for (let from = typeof start === 'number' ? Math.max(start - 1, 0) : start.revision + 1; ;) {
    const read = await log.readStream(stream, from, pageEvents).catch((error: unknown) => {
      if (error instanceof StreamDeletedError) log.damage?.note(deletionOf(stream));
      throw error;
    });
    const before = typeof start === 'number' && read[0] && read[0].revision < start ? read[0] : undefined;
    const page = before ? read.slice(1) : read;
    check ??= streamCheck(log, before ? headAt(before) : EMPTY_HEAD);
    const frames = noted(log, framer.push(page, await check(page)));
    const last = read.length < pageEvents ? undefined : read.at(-1);
    if (!last) frames.push(...framer.end());
    if (frames.length > 0) yield frames;
    if (!last) return;
    from = last.revision + 1;
    // The embedded log answers at once, so a long stream would keep every other request waiting.
    await letOthersRun();
  }
}

/**
 * The whole log's frames after a position, a page at a time. An incomplete decision at the very end is
 * held back, since a restore may yet complete it: it is void only once something else follows.
 */
export async function* logFrames(
  log: EventLog,
  afterPosition: number,
  pageEvents = PAGE_EVENTS,
): AsyncGenerator<Frame[]> {
  const framer = new Framer();
  const check = logCheck(log, afterPosition);
  for (let after = afterPosition; ;) {
    const page = await log.readAll(after, pageEvents);
    const frames = noted(log, framer.push(page, await check(page)));
    if (frames.length > 0) yield frames;
    const last = page.at(-1);
    if (!last || page.length < pageEvents) return;
    after = last.position;
  }
}

/** The one frame that starts at a revision. */
export async function frameAt(log: EventLog, stream: string, revision: number): Promise<Frame | undefined> {
  for await (const [frame] of streamFrames(log, stream, revision, 7)) return frame;
  return undefined;
}

/** The last event of the newest complete decision: where a reader that is up to date stands. */
export async function lastDecided(log: EventLog): Promise<StoredEvent | undefined> {
  for (let event = await log.head(); event; event = await log.head(event.position)) {
    const envelope = envelopeOf(event);
    // An altered count must not make a decision pass for a torn one.
    if (!envelope || envelope.index === envelope.count - 1 || (await flawInLog(log, event))) return event;
  }
  return undefined;
}

function noted(log: EventLog, frames: Frame[]): Frame[] {
  for (const frame of frames) {
    if (frame.status === 'unreadable') log.damage?.note({ ...frame, revision: frame.last.revision });
  }
  return frames;
}
