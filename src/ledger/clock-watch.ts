import { MINUTE_MS } from '../domain/dates.js';
import type { Message } from '../messages/message.js';
import type { EventLog } from '../stores/log/event-log.js';
import { envelopeOf } from '../stores/log/framing.js';
import { say } from './wording.js';

/** Clocks that are kept in step differ by far less, and so does a write that was slow to commit. */
const TOLERANCE_MS = 5 * MINUTE_MS;

/** Enough that this node's own last trades do not hide the time of the others. */
const RECENT_EVENTS = 16;

/** The seconds by which this node's clock is ahead of the log's, or behind it if negative. Zero if they agree. */
export type ClockSkew = () => Promise<number>;

/**
 * A clock is behind if the log holds a later time. An old time proves nothing, since the ledger may be idle, so a
 * clock is known to be ahead only when an event that is new since the last look bears a time before that look.
 */
export function watchClock(log: EventLog, now: () => number): ClockSkew {
  let last: { position: number; time: number; lead: number } | undefined;
  return async () => {
    const time = now();
    const recent = await recentTimes(log);
    const lag = Math.max(...recent.map((event) => event.time)) - now();
    const position = recent[0]?.position ?? -1;
    const since = last;
    const arrived = recent.filter((event) => since && event.position > since.position);
    const earliest = Math.min(...arrived.map((event) => event.time));
    const lead = since && arrived.length > 0 ? since.time - earliest : (since?.lead ?? 0);
    last = { position, time, lead: time < (since?.time ?? time) ? 0 : lead };
    if (lag > TOLERANCE_MS) return -Math.round(lag / 1000);
    return last.lead > TOLERANCE_MS ? Math.round(last.lead / 1000) : 0;
  };
}

export function describeSkew(seconds: number): Message {
  const minutes = Math.round(Math.abs(seconds) / 60);
  return say.clockSkew({ minutes, direction: seconds < 0 ? say.behind() : say.ahead() });
}

/** Newest first. */
async function recentTimes(log: EventLog): Promise<{ position: number; time: number }[]> {
  const times = [];
  let event = await log.head();
  for (let read = 1; event; event = ++read > RECENT_EVENTS ? undefined : await log.head(event.position)) {
    const time = Date.parse(envelopeOf(event)?.at ?? '');
    if (!Number.isNaN(time)) times.push({ position: event.position, time });
  }
  return times;
}
