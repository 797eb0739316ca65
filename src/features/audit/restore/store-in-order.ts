import { setTimeout as sleep } from 'node:timers/promises';
import { append, type SettledOutcome } from '../../../stores/log/append.js';
import {
  byteSize,
  LOG_START,
  type Append,
  type AppendOutcome,
  type EventLog,
  type OrderedAppender,
} from '../../../stores/log/event-log.js';

/** One commit of the embedded log, and so one fsync. */
const COMMIT_BYTES = 4 * 1024 * 1024;

/** This keeps EventStoreDB busy while the file is read on, and is answered well within the server's own time limit. */
const BYTES_IN_FLIGHT = 2 * 1024 * 1024;
/** A smaller append costs the server about as much. */
const LEAST_BYTES = 4096;

type Failed = Exclude<SettledOutcome, { status: 'stored' }>;

/** `unsure`: all are stored, but one was sent again or was there already, so their order must be checked. */
type Outcome = 'stored' | 'unsure' | Failed;

type Batches = AsyncIterable<readonly Append[]>;

/** `read` gives the appends in batches of at least that many bytes. */
export function storeInOrder(log: EventLog, read: (batchBytes: number) => Batches): Promise<Outcome> {
  return log.orderedAppender
    ? sendEach(log, log.orderedAppender, read(0))
    : commitEach(log, read(COMMIT_BYTES));
}

/** The embedded log commits one tick's appends together, in order. */
async function commitEach(log: EventLog, batches: Batches): Promise<Outcome> {
  for await (const appends of batches) {
    const sent = appends.map(({ stream, expectedRevision, events }) =>
      log.append(stream, expectedRevision, events),
    );
    const failed = (await Promise.all(sent)).find((outcome) => outcome.status !== 'stored');
    if (failed) return failed;
  }
  return 'stored';
}

/** Sends the next append as soon as there is room for it, so that this process and the server work at the same time. */
async function sendEach(
  log: EventLog,
  newAppender: () => OrderedAppender,
  batches: Batches,
): Promise<Outcome> {
  const inFlight: { request: Append; bytes: number; answer: Promise<AppendOutcome> }[] = [];
  const allAnswers = (): Promise<unknown> => Promise.all(inFlight.map(({ answer }) => answer));
  let send = newAppender();
  let bytesInFlight = 0;
  let position = LOG_START;
  let isSure = true;

  /** Takes answers until so many bytes are left in flight. After a doubtful one it takes them all, and resends what it must. */
  async function settleDownTo(bytesLeft: number): Promise<Failed | undefined> {
    for (let oldest; bytesInFlight > bytesLeft && (oldest = inFlight.shift());) {
      bytesInFlight -= oldest.bytes;
      const outcome = await oldest.answer;
      if (outcome.status === 'stored' && (outcome.position ?? LOG_START) > position) {
        position = outcome.position ?? position;
        continue;
      }
      [isSure, bytesLeft, send] = [false, 0, newAppender()];
      await allAnswers();
      const failed = await appendWhole(log, oldest.request);
      if (failed) return failed;
    }
    return undefined;
  }

  try {
    for await (const appends of batches) {
      for (const request of appends) {
        const bytes = Math.max(byteSize(request.events), LEAST_BYTES);
        const failed = await settleDownTo(BYTES_IN_FLIGHT - bytes);
        if (failed) return failed;
        inFlight.push({ request, bytes, answer: send(request) });
        bytesInFlight += bytes;
      }
    }
    return (await settleDownTo(0)) ?? (isSure ? 'stored' : 'unsure');
  } finally {
    await allAnswers();
  }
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
