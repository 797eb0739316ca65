import { setTimeout as sleep } from 'node:timers/promises';
import shared from '@eventstore/db-client/generated/shared_pb.js';
import pb from '@eventstore/db-client/generated/streams_pb.js';
import { status, type handleServerStreamingCall } from '@grpc/grpc-js';
import { ACCESS_DENIED, DROPPED, failure, streamDeleted, type Cluster } from './cluster.js';
import type { Recorded, Store } from './store.js';

type Options = pb.ReadReq.Options;

/** Serves reads of a stream and of `$all`. The ledger makes no subscriptions. */
export function read(cluster: Cluster, node: number): handleServerStreamingCall<pb.ReadReq, pb.ReadResp> {
  const { store, counts } = cluster;
  return async (call) => {
    await cluster.whenAwake(node);
    if (call.cancelled) return;
    counts.reads++;
    counts.openReads++;
    call.once('close', () => counts.openReads--);
    const options = call.request.getOptions()!;
    const stream = streamOf(options);
    const refusal =
      cluster.authenticate(call.metadata) ??
      (cluster.allows(call.metadata, '$r', stream) ? undefined : ACCESS_DENIED) ??
      cluster.redirect(node, call.metadata) ??
      (store.tombstoned.has(stream.replace(/^\$\$/, '')) && streamDeleted(stream));
    if (refusal) return void call.emit('error', refusal);
    const fault = cluster.readFaults.take(stream);
    if (fault) counts.faults++;
    if (fault === 'access-denied') return void call.emit('error', ACCESS_DENIED);
    if (fault === 'silent') return;
    if (options.hasStream() && (!store.streams.has(stream) || store.isSoftDeleted(stream))) {
      const notFound = new pb.ReadResp.StreamNotFound().setStreamIdentifier(identifier(stream));
      call.write(new pb.ReadResp().setStreamNotFound(notFound));
      return void call.end();
    }
    const events = select(store, options);
    if (!events) return void call.emit('error', failure(status.UNKNOWN, 'Unexpected ReadAllResult'));
    const breaksOff = fault !== undefined && fault !== 'slow';
    for (const event of breaksOff ? events.slice(0, 1) : events) {
      if (fault === 'slow') await sleep(100);
      counts.eventsRead++;
      call.write(replyWith(event));
    }
    if (fault === 'dropped') call.emit('error', DROPPED);
    if (breaksOff) return;
    if (options.hasStream() && options.getControlOption()?.getCompatibility()) {
      call.write(new pb.ReadResp().setLastStreamPosition(String(store.streams.get(stream)!.length - 1)));
    }
    call.end();
  };
}

function streamOf(options: Options) {
  const name = options.getStream()?.getStreamIdentifier()?.getStreamName_asU8();
  return name ? Buffer.from(name).toString() : '$all';
}

function isForwards(options: Options) {
  return options.getReadDirection() === pb.ReadReq.Options.ReadDirection.FORWARDS;
}

/** The events that a call ranges over, and the index among them that it names. */
function locate(store: Store, options: Options) {
  const from = options.getStream() ?? options.getAll()!;
  const events = options.hasAll() ? store.all : (store.streams.get(streamOf(options)) ?? []);
  if (from.hasStart() || from.hasEnd()) return { events, index: from.hasEnd() ? events.length : 0 };
  if ('getRevision' in from) return { events, index: Number(from.getRevision()) };
  return {
    events,
    index: store.indexAt(Number(from.getPosition()!.getCommitPosition()), isForwards(options)),
  };
}

/** The starting point is included, except backwards in `$all`. */
function select(store: Store, options: Options) {
  const { events, index } = locate(store, options);
  if (index === undefined) return undefined;
  const count = Number(options.getCount());
  const first = options.hasAll() ? 0 : store.firstRevision(streamOf(options));
  if (isForwards(options)) {
    const from = Math.max(index, first);
    if (!options.hasFilter()) return events.slice(from, from + count);
    return events
      .slice(from)
      .filter((event) => matches(options, event))
      .slice(0, count);
  }
  const end = Math.min(options.hasAll() ? index : index + 1, events.length);
  return events.slice(Math.max(first, end - count), end).reverse();
}

/** Only filters by the start of the event's type. */
function matches(options: Options, event: Recorded) {
  return options
    .getFilter()!
    .getEventType()!
    .getPrefixList()
    .some((prefix) => event.type.startsWith(prefix));
}

function identifier(stream: string) {
  return new shared.StreamIdentifier().setStreamName(Buffer.from(stream));
}

const replies = new WeakMap<Recorded, pb.ReadResp>();

/** An event is encoded once, however often it is read, since the generated classes are slow at that. */
function replyWith(event: Recorded) {
  if (!replies.has(event)) {
    const bytes = eventReply(event).serializeBinary();
    replies.set(event, Object.assign(new pb.ReadResp(), { serializeBinary: () => bytes }));
  }
  return replies.get(event)!;
}

function eventReply(event: Recorded) {
  const position = String(event.position);
  const recorded = new pb.ReadResp.ReadEvent.RecordedEvent()
    .setId(new shared.UUID().setString(event.id))
    .setStreamIdentifier(identifier(event.stream))
    .setStreamRevision(String(event.revision))
    .setCommitPosition(position)
    .setPreparePosition(position)
    .setCustomMetadata(event.metadata)
    .setData(event.data);
  recorded
    .getMetadataMap()
    .set('type', event.type)
    .set('content-type', event.contentType)
    .set('created', `${event.createdMs}0000`);
  return new pb.ReadResp().setEvent(
    new pb.ReadResp.ReadEvent().setEvent(recorded).setCommitPosition(position),
  );
}
