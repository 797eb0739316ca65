import {
  byteSize,
  isTooLarge,
  MAX_APPEND_BYTES,
  type Append,
  type AppendOutcome,
  type EventLog,
  type NewEvent,
} from './event-log.js';

/** `torn`: only the first `storedEvents` of the append are in the log, and the rest never will be. */
export type SettledOutcome = AppendOutcome | { readonly status: 'torn'; readonly storedEvents: number };

export type Sleep = (milliseconds: number) => Promise<void>;

const RESEND_DELAYS_MS = [0, 100, 400];

/**
 * Appends, and resends while the outcome is unknown. After `unknown`, only `resend` may follow. A request that is
 * too large for the log goes in parts, and must be one decision, since `refused` may then leave its beginning stored.
 */
export async function append(log: EventLog, request: Append, sleep: Sleep): Promise<SettledOutcome> {
  const parts = partsOf(request);
  for (const part of parts) {
    const outcome = await appendPart(log, part, sleep);
    // Whatever becomes of this part, the decision takes no effect without the last, which is never sent.
    if (outcome.status === 'unknown' && part !== parts.at(-1)) return { ...outcome, status: 'refused' };
    if (outcome.status !== 'stored') return outcomeOfWhole(request, part, outcome);
  }
  return { status: 'stored' };
}

/** Sends the same ids at the same revision again: the only way to learn what became of an append. */
export async function resend(log: EventLog, request: Append): Promise<SettledOutcome> {
  const last = partsOf(request).at(-1) ?? request;
  return outcomeOfWhole(request, last, await resendPart(log, last));
}

/** As few appends as hold the events. The cuts depend on the events alone. */
export function partsOf(request: Append): Append[] {
  if (!isTooLarge(request.events)) return [request];
  const parts: (Append & { events: NewEvent[] })[] = [];
  let bytes = Infinity;
  request.events.forEach((event, index) => {
    const size = byteSize([event]);
    if ((bytes += size) > MAX_APPEND_BYTES) {
      parts.push({ stream: request.stream, expectedRevision: request.expectedRevision + index, events: [] });
      bytes = size;
    }
    parts.at(-1)?.events.push(event);
  });
  return parts;
}

/** Given that the parts before this one are stored. */
function outcomeOfWhole(request: Append, part: Append, outcome: SettledOutcome): SettledOutcome {
  const before = part.expectedRevision - request.expectedRevision;
  if (outcome.status === 'torn') return { status: 'torn', storedEvents: before + outcome.storedEvents };
  return outcome.status === 'conflict' && before > 0 ? { status: 'torn', storedEvents: before } : outcome;
}

async function appendPart(log: EventLog, request: Append, sleep: Sleep): Promise<SettledOutcome> {
  let outcome: SettledOutcome = await log.append(request.stream, request.expectedRevision, request.events);
  for (const delay of RESEND_DELAYS_MS) {
    if (outcome.status !== 'unknown') break;
    await sleep(delay);
    outcome = await resendPart(log, request);
  }
  return outcome;
}

async function resendPart(log: EventLog, request: Append): Promise<SettledOutcome> {
  const { stream, expectedRevision, events } = request;
  const outcome = await log.append(stream, expectedRevision, events);
  if (outcome.status === 'stored') return outcome;
  // A refusal now says nothing about the earlier attempt, which may still commit.
  if (outcome.status !== 'conflict') return { status: 'unknown', cause: outcome.cause };
  try {
    const tail = await log.readStream(stream, expectedRevision + 1, events.length);
    const storedEvents = tail.filter((event, index) => event.id === events[index]?.id).length;
    if (storedEvents === events.length) return { status: 'stored' };
    return storedEvents === 0 ? outcome : { status: 'torn', storedEvents };
  } catch (cause) {
    return { status: 'unknown', cause };
  }
}
