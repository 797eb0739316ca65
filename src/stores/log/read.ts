import { setImmediate as letOthersRun } from 'node:timers/promises';
import { flawInLog, logCheck, streamCheck, headAt, type ChainCheck } from './chain.js';
import { deletionOf } from './damage.js';
import { EMPTY_HEAD, type StreamHead } from './envelope.js';
import { StreamDeletedError, type EventLog, type StoredEvent } from './event-log.js';
import { envelopeOf, Framer, type Frame } from './framing.js';
import { say } from './wording.js';

// These readers check every hash, so a whole frame is an unaltered one. The frames after an unreadable one may
// be whole again, and it is for the caller to leave the rest of that stream alone.

export const PAGE_EVENTS = 512;

/**
 * One stream's frames, a page at a time, from a decision's first revision or from after a head that the caller
 * has checked. A torn tail comes last, as void. A caller that has made the first read itself gives it as `firstRead`.
 */
export async function* streamFrames(
  log: EventLog,
  stream: string,
  start: number | StreamHead = 0,
  pageEvents = PAGE_EVENTS,
  firstRead?: StoredEvent[],
): AsyncGenerator<Frame[]> {
  const framer = new Framer();
  let check: ChainCheck | undefined = typeof start === 'number' ? undefined : streamCheck(log, start);
  // Without a head, the first read takes the event before too, for its hash.
  for (let from = typeof start === 'number' ? Math.max(start - 1, 0) : start.revision + 1; ;) {
    const read =
      firstRead ??
      (await log.readStream(stream, from, pageEvents).catch((error: unknown) => {
        if (error instanceof StreamDeletedError) log.damage?.note(deletionOf(stream));
        throw error;
      }));
    firstRead = undefined;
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
 * The whole log's frames after a position, a page at a time. A decision comes whole at the position of its last
 * event, wherever the reading began and whatever lies between its appends. Its earlier parts may come before, as void.
 */
export async function* logFrames(
  log: EventLog,
  afterPosition: number,
  pageEvents = PAGE_EVENTS,
): AsyncGenerator<Frame[]> {
  const framer = new Framer();
  const check = logCheck(log, afterPosition);
  const damaged = new Set<string>();
  for (let after = afterPosition; ;) {
    const page = await log.readAll(after, pageEvents);
    const frames = noted(log, framer.push(page, await check(page)));
    const last = page.length < pageEvents ? undefined : page.at(-1);
    if (!last) frames.push(...framer.end());
    for (const [index, frame] of frames.entries()) {
      if (frame.status === 'unreadable') damaged.add(frame.stream);
      if (frame.status === 'void' && !damaged.has(frame.stream)) frames[index] = await completed(log, frame);
    }
    if (frames.length > 0) yield frames;
    if (!last) return;
    after = last.position;
  }
}

/** If the part is the end of a decision, this reads all of that decision from its stream. */
async function completed(log: EventLog, part: Frame): Promise<Frame> {
  const { stream, last } = part;
  const envelope = envelopeOf(last);
  if (!envelope || envelope.index < envelope.count - 1) return part;
  try {
    const frame = await frameAt(log, stream, Math.max(last.revision - envelope.index, 0));
    if (frame?.status === 'whole' && frame.last.id === last.id) return frame;
    // An end without a beginning is void to a reader of the stream too.
    if (frame?.status !== 'unreadable') return part;
  } catch (error) {
    if (!(error instanceof StreamDeletedError)) throw error;
  }
  return { ...part, status: 'unreadable', problem: say.noBeginning() };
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
