import { randomUUID } from 'node:crypto';
import { UnavailableError } from '@eventstore/db-client';
import { parseUUID } from '@eventstore/db-client/dist/utils/grpcUUID.js';
import type { StreamsClient } from '@eventstore/db-client/generated/streams_grpc_pb.js';
import type { BatchAppendResp } from '@eventstore/db-client/generated/streams_pb.js';
import { status, type ServiceError } from '@grpc/grpc-js';
import type { Append } from '../append.js';
import { isTooLarge, MAX_APPEND_BYTES, NO_STREAM, type AppendOutcome } from '../event-log.js';
import type { Connection } from './connection.js';
import { appendRequest } from './messages.js';
import { explained, outcomeOf } from './refusals.js';
import { createSlots } from './slots.js';

const MAX_IN_FLIGHT = 256;

/** The server turned the call away at the door, before it looked at any append. */
const TURNED_AWAY = new Set([status.UNAUTHENTICATED, status.UNIMPLEMENTED]);

interface Appender {
  append(request: Append): Promise<AppendOutcome>;
  /** Waits for the appends already begun. */
  close(): Promise<void>;
}

interface Pending {
  readonly request: Append;
  readonly settle: (outcome: AppendOutcome) => void;
}

/** One BatchAppend call, which all appends to one node share. */
interface BatchCall {
  readonly streams: StreamsClient;
  isOpen(): boolean;
  send(request: Append): Promise<AppendOutcome>;
  cancel(): void;
}

/** `mustBeNew` rejects for a stream that has been deleted, which the server would let an append begin again. */
export function createAppender(
  connection: Connection,
  timeoutMs: number,
  prefix: string,
  mustBeNew: (stream: string) => Promise<void>,
): Appender {
  const inSlot = createSlots(MAX_IN_FLIGHT, timeoutMs);
  const begun = new Set<Promise<AppendOutcome>>();
  let call: BatchCall | undefined;
  let closed = false;

  async function send(request: Append): Promise<AppendOutcome> {
    if (closed) throw new Error('The log is closed.');
    if (isTooLarge(request.events)) {
      throw new Error(`An append holds at most ${MAX_APPEND_BYTES} bytes.`);
    }
    return inSlot(async () => {
      if (request.expectedRevision === NO_STREAM) await mustBeNew(request.stream);
      const streams = await connection.ready();
      if (call?.streams !== streams || !call.isOpen()) {
        call?.cancel();
        call = openBatchCall(connection, streams, timeoutMs, prefix);
      }
      return call.send(request);
    });
  }

  return {
    append(request) {
      // Once the request is on its way, `send` no longer rejects.
      const outcome = send(request).catch((cause: unknown): AppendOutcome => ({ status: 'refused', cause }));
      begun.add(outcome);
      return outcome.finally(() => begun.delete(outcome));
    },
    async close() {
      closed = true;
      await Promise.all(begun);
      call?.cancel();
    },
  };
}

function openBatchCall(
  connection: Connection,
  streams: StreamsClient,
  timeoutMs: number,
  prefix: string,
): BatchCall {
  const call = streams.batchAppend(...connection.callArguments());
  const pending = new Map<string | undefined, Pending>();
  let open = true;

  async function end(outcome: 'refused' | 'unknown', cause: Error, reason = cause): Promise<void> {
    if (!open) return;
    open = false;
    call.cancel();
    // Comes first, so that a resend goes to the new leader.
    await connection.failed(streams, reason);
    for (const { request, settle } of pending.values()) {
      settle({ status: outcome, cause: explained(cause, 'write', prefix + request.stream) });
    }
  }

  const abandon = (why: string): void => void end('unknown', new Error(why), new UnavailableError());

  call.on('data', (reply: BatchAppendResp) => {
    const append = pending.get(parseUUID(reply.getCorrelationId()));
    append?.settle(outcomeOf(reply, append.request, prefix));
  });
  call.on(
    'error',
    (error: ServiceError) => void end(TURNED_AWAY.has(error.code) ? 'refused' : 'unknown', error),
  );
  call.on('end', () => abandon('EventStoreDB ended the call without answering.'));

  return {
    streams,
    isOpen: () => open,
    cancel: () => abandon('The connection to EventStoreDB was given up before it answered.'),
    send: (request) =>
      new Promise((resolve) => {
        const id = randomUUID();
        call.write(appendRequest(id, { ...request, stream: prefix + request.stream }));
        const timer = setTimeout(abandon, timeoutMs, `EventStoreDB did not answer within ${timeoutMs} ms.`);
        const settle = (outcome: AppendOutcome): void => {
          clearTimeout(timer);
          pending.delete(id);
          resolve(outcome);
        };
        pending.set(id, { request, settle });
      }),
  };
}
