import type { AppendOutcome, EventLog, NewEvent } from './event-log.js';

export interface Append {
  readonly stream: string;
  readonly expectedRevision: number;
  readonly events: readonly NewEvent[];
}

/** `torn`: only the first `storedEvents` of the append are in the log, and the rest never will be. */
export type SettledOutcome = AppendOutcome | { readonly status: 'torn'; readonly storedEvents: number };

export type Sleep = (milliseconds: number) => Promise<void>;

const RESEND_DELAYS_MS = [0, 100, 400];

/** Appends, and resends while the outcome is unknown. After `unknown`, only `resend` may follow. */
export async function append(log: EventLog, request: Append, sleep: Sleep): Promise<SettledOutcome> {
  let outcome: SettledOutcome = await log.append(request.stream, request.expectedRevision, request.events);
  for (const delay of RESEND_DELAYS_MS) {
    if (outcome.status !== 'unknown') break;
    await sleep(delay);
    outcome = await resend(log, request);
  }
  return outcome;
}

/** Sends the same ids at the same revision again: the only way to learn what became of an append. */
export async function resend(log: EventLog, request: Append): Promise<SettledOutcome> {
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
