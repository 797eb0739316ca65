import { setTimeout as sleep } from 'node:timers/promises';
import { slices } from '../../../domain/slices.js';
import { append, type SettledOutcome } from '../../../stores/log/append.js';
import { LOG_START, type Append, type EventLog } from '../../../stores/log/event-log.js';

/** The server answers this many well within its own time limit. */
const IN_FLIGHT = 256;

type Failed = Exclude<SettledOutcome, { status: 'stored' }>;

/** `unsure`: all are stored, but one was sent again or was there already, so their order must be checked. */
export async function storeInOrder(
  log: EventLog,
  appends: readonly Append[],
): Promise<'stored' | 'unsure' | Failed> {
  if (!log.appendInOrder) {
    // The embedded log commits one tick's appends together, in order.
    const sent = appends.map(({ stream, expectedRevision, events }) =>
      log.append(stream, expectedRevision, events),
    );
    return (await Promise.all(sent)).find((outcome) => outcome.status !== 'stored') ?? 'stored';
  }
  let isSure = true;
  for (const some of slices(appends, IN_FLIGHT)) {
    const outcomes = await log.appendInOrder(some);
    let position = LOG_START;
    for (const [index, request] of some.entries()) {
      const outcome = outcomes[index];
      if (outcome?.status === 'stored' && (outcome.position ?? LOG_START) > position) {
        position = outcome.position ?? position;
        continue;
      }
      isSure = false;
      const failed = await appendWhole(log, request);
      if (failed) return failed;
    }
  }
  return isSure ? 'stored' : 'unsure';
}

async function appendWhole(log: EventLog, request: Append): Promise<Failed | undefined> {
  const outcome = await append(log, request, sleep);
  if (outcome.status === 'torn') return appendWhole(log, withoutFirst(request, outcome.storedEvents));
  return outcome.status === 'stored' ? undefined : outcome;
}

/** What is left of an append once its first events are stored. */
export function withoutFirst({ stream, expectedRevision, events }: Append, stored: number): Append {
  return { stream, expectedRevision: expectedRevision + stored, events: events.slice(stored) };
}
