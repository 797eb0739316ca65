import { randomInt } from 'node:crypto';
import { UnavailableError } from '@eventstore/db-client';
import { status, type Client, type ServiceError } from '@grpc/grpc-js';
import type { Append, AppendOutcome } from '../event-log.js';
import type { Connection } from './connection.js';
import { appendRequest } from './messages.js';
import { callBatchAppend, numberOf, type AppendReply } from './protocol.js';
import { explained, outcomeOf } from './refusals.js';

/** The server turned the call away at the door, before it looked at any append. */
const TURNED_AWAY = new Set([status.UNAUTHENTICATED, status.UNIMPLEMENTED]);

/** Of all the ledgers on this thread, by the server's address. Without TLS, gRPC gives them one connection. */
const openCalls = new Map<string, number>();

export function countOpenCalls(streams: Client): number {
  return openCalls.get(addressOf(streams)) ?? 0;
}

function addressOf(streams: Client): string {
  return streams.getChannel().getTarget();
}

interface Pending {
  readonly request: Append;
  readonly settle: (outcome: AppendOutcome) => void;
}

/** One BatchAppend call, which many appends share. The server takes them in the order in which they are sent. */
export interface BatchCall {
  readonly streams: Client;
  isOpen(): boolean;
  send(request: Append): Promise<AppendOutcome>;
  cancel(): void;
}

export function openBatchCall(
  connection: Connection,
  streams: Client,
  timeoutMs: number,
  prefix: string,
): BatchCall {
  const call = callBatchAppend(streams, connection.callArguments());
  const pending = new Map<number, Pending>();
  // A reply names its request by a UUID, whose second half counts this call's requests.
  const high = randomInt(1, 2 ** 48);
  let sent = 0;
  let open = true;
  openCalls.set(addressOf(streams), countOpenCalls(streams) + 1);

  async function end(outcome: 'refused' | 'unknown', cause: Error, reason = cause): Promise<void> {
    if (!open) return;
    open = false;
    openCalls.set(addressOf(streams), countOpenCalls(streams) - 1);
    call.cancel();
    // Comes first, so that a resend goes to the new leader.
    await connection.failed(streams, reason);
    for (const { request, settle } of pending.values()) {
      settle({ status: outcome, cause: explained(cause, 'write', prefix + request.stream) });
    }
  }

  const abandon = (why: string): void => void end('unknown', new Error(why), new UnavailableError());

  call.on('data', (reply: AppendReply) => {
    const append = reply.id?.halves && pending.get(numberOf(reply.id.halves.low));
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
        const low = ++sent;
        call.write(appendRequest({ high, low }, prefix + request.stream, request));
        const timer = setTimeout(abandon, timeoutMs, `EventStoreDB did not answer within ${timeoutMs} ms.`);
        const settle = (outcome: AppendOutcome): void => {
          clearTimeout(timer);
          pending.delete(low);
          resolve(outcome);
        };
        pending.set(low, { request, settle });
      }),
  };
}
