import type { Client } from '@grpc/grpc-js';
import {
  isTooLarge,
  MAX_APPEND_BYTES,
  NO_STREAM,
  type Append,
  type AppendOutcome,
  type OrderedAppender,
} from '../event-log.js';
import { countOpenCalls, openBatchCall, type BatchCall } from './batch-call.js';
import type { Connection } from './connection.js';
import { createSlots } from './slots.js';

const MAX_IN_FLIGHT = 256;

/**
 * gRPC writes one message of a call in each turn of the event loop, and so in a packet of its own. The appends of
 * one turn are spread over this many calls, whose messages share a packet and then the server's flush.
 * The calls stay open, and a connection allows 100, so further ledgers on the same connection get only one each.
 */
const CALLS = 32;

interface Appender {
  readonly orderedAppender: () => OrderedAppender;
  append(request: Append): Promise<AppendOutcome>;
  /** Waits for the appends already begun. */
  close(): Promise<void>;
}

/** `mustBeNew` rejects for a stream that has been deleted, which the server would let an append begin again. */
export function createAppender(
  connection: Connection,
  timeoutMs: number,
  prefix: string,
  mustBeNew: (stream: string) => Promise<void>,
): Appender {
  const inSlot = createSlots(MAX_IN_FLIGHT, timeoutMs);
  const begun = new Set<Promise<unknown>>();
  const calls: (BatchCall | undefined)[] = [];
  let sentInTurn = 0;
  let closed = false;

  function nextCall(streams: Client): BatchCall {
    if (sentInTurn === 0) setImmediate(() => (sentInTurn = 0));
    return callAt(sentInTurn++ % CALLS, streams);
  }

  function callAt(index: number, streams: Client): BatchCall {
    const call = calls[index];
    if (call?.streams === streams && call.isOpen()) return call;
    call?.cancel();
    if (index > 0 && countOpenCalls(streams) >= CALLS) return callAt(0, streams);
    return (calls[index] = openBatchCall(connection, streams, timeoutMs, prefix));
  }

  function checkMaySend({ events }: Append): void {
    if (closed) throw new Error('The log is closed.');
    if (isTooLarge(events)) throw new Error(`An append holds at most ${MAX_APPEND_BYTES} bytes.`);
  }

  async function send(request: Append): Promise<AppendOutcome> {
    checkMaySend(request);
    return inSlot(async () => {
      if (request.expectedRevision === NO_STREAM) await mustBeNew(request.stream);
      return nextCall(await connection.ready()).send(request);
    });
  }

  /** It keeps to one call, since what went out on a later call could overtake what the first one lost. */
  function orderedAppender(): OrderedAppender {
    let opening: Promise<BatchCall> | undefined;
    let hasFailed = false;
    async function sendNext(request: Append): Promise<AppendOutcome> {
      checkMaySend(request);
      const call = await (opening ??= connection.ready().then(nextCall));
      if (hasFailed || !call.isOpen()) throw new Error('An earlier append failed.');
      return call.send(request);
    }
    return async (request) => {
      const outcome = await untilDone(sendNext(request).catch(refused));
      hasFailed ||= outcome.status !== 'stored';
      return outcome;
    };
  }

  function untilDone<Outcome>(outcome: Promise<Outcome>): Promise<Outcome> {
    begun.add(outcome);
    return outcome.finally(() => begun.delete(outcome));
  }

  return {
    // Once a request is on its way, neither way of sending rejects any more.
    append: (request) => untilDone(send(request).catch(refused)),
    orderedAppender,
    async close() {
      closed = true;
      await Promise.all(begun);
      for (const call of calls) call?.cancel();
    },
  };
}

function refused(cause: unknown): AppendOutcome {
  return { status: 'refused', cause };
}
