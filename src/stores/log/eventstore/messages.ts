import shared from '@eventstore/db-client/generated/shared_pb.js';
import pb from '@eventstore/db-client/generated/streams_pb.js';
import type { Append } from '../append.js';
import { NO_STREAM, type StoredEvent } from '../event-log.js';

const { Options: ReadOptions } = pb.ReadReq;

/** How many events the server searches before it lets other readers have a turn. */
const SEARCH_WINDOW = 4096;

/** The type of a tombstone, which is written into the stream that it ends. */
export const TOMBSTONE = '$streamDeleted';

/** Comes before a stream's name in the name of the stream that holds its metadata. */
export const METADATA_OF = '$$';

/** A place in `$all`. The two numbers differ only for other applications' multi-step transactions. */
export interface Place {
  readonly position: number;
  readonly prepare: number;
}

type Direction = 'FORWARDS' | 'BACKWARDS';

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

/** Compatibility level 1 makes the server name the stream's last revision, so that a missing end shows. */
export function readStreamRequest(stream: string, fromRevision: number, count: number): pb.ReadReq {
  const from = new ReadOptions.StreamOptions()
    .setStreamIdentifier(identifier(stream))
    .setRevision(String(fromRevision));
  const control = new ReadOptions.ControlOption().setCompatibility(1);
  return readRequest(new ReadOptions().setStream(from).setControlOption(control), count, 'FORWARDS');
}

/** The newest metadata of a stream, which the server keeps in a stream of its own. */
export function readMetadataRequest(stream: string): pb.ReadReq {
  const from = new ReadOptions.StreamOptions()
    .setStreamIdentifier(identifier(METADATA_OF + stream))
    .setEnd(new shared.Empty());
  return readRequest(new ReadOptions().setStream(from), 1, 'BACKWARDS');
}

/** Forwards includes the event at `from`, and backwards does not. Without `from`, reads the whole log. */
export function readAllRequest(direction: Direction, from: Place | undefined, count: number): pb.ReadReq {
  const all = new ReadOptions.AllOptions();
  if (from) {
    const position = new ReadOptions.Position().setCommitPosition(String(from.position));
    all.setPosition(position.setPreparePosition(String(from.prepare)));
  } else if (direction === 'FORWARDS') all.setStart(new shared.Empty());
  else all.setEnd(new shared.Empty());
  return readRequest(new ReadOptions().setAll(all), count, direction);
}

/** Everything from `from` on whose type is one of `types`. The server passes over the rest. */
export function searchAllRequest(from: Place | undefined, types: string[]): pb.ReadReq {
  const { FilterOptions } = ReadOptions;
  const filter = new FilterOptions().setEventType(new FilterOptions.Expression().setPrefixList(types));
  const request = readAllRequest('FORWARDS', from, Infinity);
  request.getOptions()?.setFilter(filter.setMax(SEARCH_WINDOW));
  return request;
}

export function isSame(one: RecordedEvent, other: RecordedEvent): boolean {
  return idOf(one) === idOf(other) && placeOf(one).position === placeOf(other).position;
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

export function typeOf(record: RecordedEvent): string {
  return record.getMetadataMap().get('type') ?? '';
}

export function dataOf(record: RecordedEvent): string {
  return text(record.getData_asU8());
}

/** `stream` is the ledger's name for it, without the prefix. */
export function toStoredEvent(record: RecordedEvent, stream: string): StoredEvent {
  return {
    id: idOf(record),
    type: typeOf(record),
    metadata: text(record.getCustomMetadata_asU8()),
    data: dataOf(record),
    stream,
    revision: Number(record.getStreamRevision()),
    position: Number(record.getCommitPosition()),
  };
}

function readRequest(options: pb.ReadReq.Options, count: number, direction: Direction): pb.ReadReq {
  options
    .setReadDirection(ReadOptions.ReadDirection[direction])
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
