import { UnavailableError } from '@eventstore/db-client';
import { status, type Client, type ServiceError } from '@grpc/grpc-js';
import { Failure } from '../../../messages/failure.js';
import type { Connection } from './connection.js';
import { recordedEvent, type RecordedEvent } from './messages.js';
import { callRead, numberOf, type ReadReply, type ReadRequest } from './protocol.js';
import { createSlots } from './slots.js';
import { say } from './wording.js';

/** The server allows 100 calls on a connection, and the appends may have 32. */
const MAX_IN_FLIGHT = 64;

const ATTEMPTS = 3;

/** A redirect to the leader comes as NOT_FOUND. A missing stream is a message, not an error. */
const WORTH_RETRYING = new Set([status.NOT_FOUND, status.UNAVAILABLE, status.CANCELLED]);

class Silence extends Failure {}

export interface Page {
  readonly records: RecordedEvent[];
  /** The stream's last revision, if the request asks for it and the server finds the stream. */
  readonly lastRevision: number | undefined;
}

/** All that a request asks for, or a rejection: never a part. */
export type ReadPage = (request: ReadRequest, silenceMs?: number) => Promise<Page>;

export function createReader(connection: Connection, timeoutMs: number): ReadPage {
  const inSlot = createSlots(MAX_IN_FLIGHT, timeoutMs);

  function readOnce(streams: Client, request: ReadRequest, silenceMs: number): Promise<Page> {
    const call = callRead(streams, request, connection.callArguments());
    let timer: NodeJS.Timeout;
    return new Promise<Page>((resolve, reject) => {
      const records: RecordedEvent[] = [];
      let lastRevision: number | undefined;
      // Only silence ends a read. With a deadline for the whole, a busy server might never finish a large page.
      timer = setTimeout(() => {
        reject(new Silence(say.silent({ ms: silenceMs })));
        call.cancel();
      }, silenceMs);
      call
        .on('data', (reply: ReadReply) => {
          timer.refresh();
          const record = reply.event?.record;
          if (record) records.push(recordedEvent(record));
          else if (reply.content === 'lastRevision') lastRevision = numberOf(reply.lastRevision);
        })
        // gRPC emits `end` after a failure too, but `error` first.
        .on('error', reject)
        .on('end', () => resolve({ records, lastRevision }));
    }).finally(() => clearTimeout(timer));
  }

  return (request, silenceMs = timeoutMs) =>
    inSlot(async () => {
      for (let attempt = 1; ; attempt++) {
        const streams = await connection.ready();
        try {
          return await readOnce(streams, request, silenceMs);
        } catch (thrown) {
          const error = thrown as ServiceError;
          // The client would stay with a node that has gone silent.
          await connection.failed(streams, error instanceof Silence ? new UnavailableError() : error);
          if (attempt === ATTEMPTS || !WORTH_RETRYING.has(error.code)) throw error;
        }
      }
    });
}
