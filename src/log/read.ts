import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { EventLog, StoredEvent } from './event-log.js';
import { envelopeOf, Framer, type Frame } from './framing.js';

const PAGE_EVENTS = 512;

/** One stream's frames from a decision's first revision, a page at a time. A torn tail comes last, as void. */
export async function* streamFrames(
  log: EventLog,
  stream: string,
  fromRevision = 0,
  pageEvents = PAGE_EVENTS,
): AsyncGenerator<Frame[]> {
  const framer = new Framer();
  for (let from = fromRevision; ; from += pageEvents) {
    const page = await log.readStream(stream, from, pageEvents);
    const frames = framer.push(page);
    if (page.length < pageEvents) frames.push(...framer.end());
    if (frames.length > 0) yield frames;
    if (page.length < pageEvents) return;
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
  for (let after = afterPosition; ;) {
    const page = await log.readAll(after, pageEvents);
    const frames = framer.push(page);
    if (frames.length > 0) yield frames;
    const last = page.at(-1);
    if (!last || page.length < pageEvents) return;
    after = last.position;
  }
}

/** The one frame that starts at a revision. */
export async function frameAt(log: EventLog, stream: string, revision: number): Promise<Frame | undefined> {
  for await (const [frame] of streamFrames(log, stream, revision, 6)) return frame;
  return undefined;
}

/** The last event of the newest complete decision: where a reader that is up to date stands. */
export async function lastDecided(log: EventLog): Promise<StoredEvent | undefined> {
  for (let event = await log.head(); event; event = await log.head(event.position)) {
    const envelope = envelopeOf(event);
    if (!envelope || envelope.index === envelope.count - 1) return event;
  }
  return undefined;
}
