import shared from '@eventstore/db-client/generated/shared_pb.js';
import pb from '@eventstore/db-client/generated/streams_pb.js';
import type { Append } from '../append.js';
import { NO_STREAM, type AppendOutcome, type StoredEvent } from '../event-log.js';

const { Options: ReadOptions } = pb.ReadReq;

/** The server gives these answers before it writes. After any other error the events may yet commit. */
const REFUSALS = new Set(['AccessDenied', 'StreamDeleted', 'MaximumAppendSizeExceeded', 'BadRequest']);

/** A place in `$all`. The two numbers differ only for other applications' multi-step transactions. */
export interface Place {
  readonly position: number;
  readonly prepare: number;
}

export type RecordedEvent = pb.ReadResp.ReadEvent.RecordedEvent;

/**
 * A whole append as one final message, which the server gets entirely or not at all. It names no deadline,
 * as that would be a time by our clock: the server applies its own write timeout.
 */
export function appendRequest(id: string, { stream, expectedRevision, events }: Append): pb.BatchAppendReq {
  const options = new pb.BatchAppendReq.Options().setStreamIdentifier(identifier(stream));
  if (expectedRevision === NO_STREAM) options.setNoStream(new shared.Empty());
  else options.setStreamPosition(String(expectedRevision));
  const messages = events.map((event) => {
    const message = new pb.BatchAppendReq.ProposedMessage()
      .setId(new shared.UUID().setString(event.id))
      .setCustomMetadata(Buffer.from(event.metadata))
      .setData(Buffer.from(event.data));
    message.getMetadataMap().set('type', event.type).set('content-type', 'application/json');
    return message;
  });
  return new pb.BatchAppendReq()
    .setCorrelationId(new shared.UUID().setString(id))
    .setOptions(options)
    .setProposedMessagesList(messages)
    .setIsFinal(true);
}

export function outcomeOf(reply: pb.BatchAppendResp): AppendOutcome {
  if (reply.hasSuccess()) return { status: 'stored' };
  const error = reply.getError();
  const name = error?.getDetails()?.getTypeName().replace('event_store.client.', '') ?? 'Unknown';
  if (name === 'WrongExpectedVersion') return { status: 'conflict' };
  const cause = new Error(`EventStoreDB answered ${name}: ${error?.getMessage()}`);
  return { status: REFUSALS.has(name) ? 'refused' : 'unknown', cause };
}

export function readStreamRequest(stream: string, fromRevision: number, count: number): pb.ReadReq {
  const from = new ReadOptions.StreamOptions()
    .setStreamIdentifier(identifier(stream))
    .setRevision(String(fromRevision));
  return readRequest(new ReadOptions().setStream(from), count);
}

/** Forwards includes the event at `from`, and backwards does not. Without `from`, reads the whole log. */
export function readAllRequest(
  direction: 'FORWARDS' | 'BACKWARDS',
  from: Place | undefined,
  count: number,
): pb.ReadReq {
  const all = new ReadOptions.AllOptions();
  if (from) {
    const position = new ReadOptions.Position().setCommitPosition(String(from.position));
    all.setPosition(position.setPreparePosition(String(from.prepare)));
  } else if (direction === 'FORWARDS') all.setStart(new shared.Empty());
  else all.setEnd(new shared.Empty());
  return readRequest(
    new ReadOptions().setAll(all).setReadDirection(ReadOptions.ReadDirection[direction]),
    count,
  );
}

export function streamOf(record: RecordedEvent): string {
  return text(record.getStreamIdentifier()?.getStreamName_asU8() ?? new Uint8Array());
}

export function idOf(record: RecordedEvent): string {
  return record.getId()?.getString() ?? '';
}

export function placeOf(record: RecordedEvent): Place {
  return { position: Number(record.getCommitPosition()), prepare: Number(record.getPreparePosition()) };
}

export function toStoredEvent(record: RecordedEvent): StoredEvent {
  return {
    id: idOf(record),
    type: record.getMetadataMap().get('type') ?? '',
    metadata: text(record.getCustomMetadata_asU8()),
    data: text(record.getData_asU8()),
    stream: streamOf(record),
    revision: Number(record.getStreamRevision()),
    position: Number(record.getCommitPosition()),
  };
}

function readRequest(options: pb.ReadReq.Options, count: number): pb.ReadReq {
  options
    .setCount(String(Math.min(count, Number.MAX_SAFE_INTEGER)))
    .setNoFilter(new shared.Empty())
    .setUuidOption(new ReadOptions.UUIDOption().setString(new shared.Empty()));
  return new pb.ReadReq().setOptions(options);
}

function identifier(stream: string): shared.StreamIdentifier {
  return new shared.StreamIdentifier().setStreamName(Buffer.from(stream));
}

function text(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength).toString();
}
