import codes from '@eventstore/db-client/generated/code_pb.js';
import shared from '@eventstore/db-client/generated/shared_pb.js';
import statuses from '@eventstore/db-client/generated/status_pb.js';
import pb from '@eventstore/db-client/generated/streams_pb.js';
import { status, type handleBidiStreamingCall, type handleClientStreamingCall } from '@grpc/grpc-js';
import any from 'google-protobuf/google/protobuf/any_pb.js';
import { ACCESS_DENIED, failure, streamDeleted, type AppendAnswer, type Cluster } from './cluster.js';
import { MAX_APPEND_SIZE, type Proposed, type Write } from './store.js';

type Options = pb.AppendReq.Options | pb.BatchAppendReq.Options;
type Message = pb.AppendReq.ProposedMessage | pb.BatchAppendReq.ProposedMessage;

/** Many appends share the call. Each commits when its final message comes, and is answered by its id. */
export function batchAppend(
  cluster: Cluster,
  node: number,
): handleBidiStreamingCall<pb.BatchAppendReq, pb.BatchAppendResp> {
  return (call) => {
    const open = new Map<string, { options: pb.BatchAppendReq.Options; messages: Message[] }>();
    call.on('end', () => cluster.whenAwake(node).then(() => call.end()));
    call.on('data', async (request: pb.BatchAppendReq) => {
      await cluster.whenAwake(node);
      if (call.writableEnded) return;
      const id = request.getCorrelationId()!.toString();
      const { options, messages } = open.get(id) ?? { options: request.getOptions()!, messages: [] };
      messages.push(...request.getProposedMessagesList());
      if (!request.getIsFinal()) return void open.set(id, { options, messages });
      open.delete(id);
      const refusal = cluster.authenticate(call.metadata) ?? cluster.redirect(node, call.metadata);
      if (refusal) return void call.emit('error', refusal);
      const write = toWrite(options, options.getStreamPosition(), messages);
      const answer: AppendAnswer = cluster.allows(call.metadata, '$w', write.stream)
        ? cluster.append(write)
        : { kind: 'access-denied' };
      if (answer.kind === 'failure') call.emit('error', answer.failure);
      else if (answer.kind === 'ends-ok') call.end();
      else if (answer.kind !== 'silence') {
        const reply = batchReply(answer).setCorrelationId(request.getCorrelationId());
        call.write(reply.setStreamIdentifier(options.getStreamIdentifier()));
      }
    });
  };
}

/** One append a call. The end of the request commits it, however many events the sender meant to send. */
export function append(
  cluster: Cluster,
  node: number,
): handleClientStreamingCall<pb.AppendReq, pb.AppendResp> {
  return (call, respond) => {
    const requests: pb.AppendReq[] = [];
    call.on('data', (request: pb.AppendReq) => requests.push(request));
    call.on('end', () => {
      const options = requests[0]?.getOptions();
      const redirect = cluster.redirect(node, call.metadata);
      if (redirect || !options) return respond(redirect ?? failure(status.INVALID_ARGUMENT, 'No options'));
      const messages = requests.slice(1).map((request) => request.getProposedMessage()!);
      const write = toWrite(options, options.getRevision(), messages);
      const answer = cluster.append(write);
      if (answer.kind === 'success') {
        const success = new pb.AppendResp.Success().setCurrentRevision(String(answer.revision));
        success.setPosition(at(new pb.AppendResp.Position(), answer.position));
        respond(null, new pb.AppendResp().setSuccess(success));
      } else if (answer.kind === 'conflict') {
        const wrong = new pb.AppendResp.WrongExpectedVersion();
        if (answer.revision < 0) wrong.setCurrentNoStream(new shared.Empty());
        else wrong.setCurrentRevision(String(answer.revision));
        respond(null, new pb.AppendResp().setWrongExpectedVersion(wrong));
      } else if (answer.kind !== 'silence') respond(callFailure(answer, write.stream));
    });
  };
}

function toWrite(options: Options, revision: string, messages: Message[]): Write {
  const stream = Buffer.from(options.getStreamIdentifier()!.getStreamName_asU8()).toString();
  const events = messages.map((message): Proposed => ({
    id: message.getId()!.getString(),
    type: message.getMetadataMap().get('type')!,
    contentType: message.getMetadataMap().get('content-type')!,
    metadata: Buffer.from(message.getCustomMetadata_asU8()),
    data: Buffer.from(message.getData_asU8()),
  }));
  if (options.hasAny()) return { stream, events, expected: 'any' };
  if (options.hasStreamExists()) return { stream, events, expected: 'stream_exists' };
  return { stream, events, expected: options.hasNoStream() ? -1 : Number(revision) };
}

function at<T extends pb.AppendResp.Position | shared.AllStreamPosition>(target: T, position: number) {
  target.setCommitPosition(String(position));
  target.setPreparePosition(String(position));
  return target;
}

function batchReply(answer: AppendAnswer) {
  const { Code } = codes;
  switch (answer.kind) {
    case 'success': {
      const success = new pb.BatchAppendResp.Success().setCurrentRevision(String(answer.revision));
      success.setPosition(at(new shared.AllStreamPosition(), answer.position));
      return new pb.BatchAppendResp().setSuccess(success);
    }
    case 'conflict': {
      const wrong = new shared.WrongExpectedVersion();
      if (answer.revision < 0) wrong.setCurrentNoStream(new shared.Empty() as never);
      else wrong.setCurrentStreamRevision(String(answer.revision));
      return batchError(Code.ALREADY_EXISTS, 'WrongExpectedVersion', wrong);
    }
    case 'too-large': {
      const exceeded = new shared.MaximumAppendSizeExceeded().setMaxappendsize(MAX_APPEND_SIZE);
      return batchError(Code.INVALID_ARGUMENT, 'MaximumAppendSizeExceeded', exceeded);
    }
    case 'deleted':
      return batchError(Code.NOT_FOUND, 'StreamDeleted', new shared.StreamDeleted());
    case 'access-denied':
      return batchError(Code.PERMISSION_DENIED, 'AccessDenied', new shared.AccessDenied());
    case 'timeout':
      return batchError(Code.DEADLINE_EXCEEDED, 'Timeout', new shared.Timeout());
    default:
      return batchError(Code.UNKNOWN, 'Unknown', new shared.Unknown());
  }
}

function batchError(code: codes.Code, name: string, detail: { serializeBinary(): Uint8Array }) {
  const details = new any.Any();
  details.pack(detail.serializeBinary(), `event_store.client.${name}`);
  return new pb.BatchAppendResp().setError(
    new statuses.Status().setCode(code).setMessage(name).setDetails(details),
  );
}

function callFailure(answer: AppendAnswer, stream: string) {
  switch (answer.kind) {
    case 'failure':
      return answer.failure;
    case 'too-large':
      return failure(status.INVALID_ARGUMENT, 'Maximum append size exceeded', {
        exception: 'maximum-append-size-exceeded',
        'maximum-append-size': String(MAX_APPEND_SIZE),
      });
    case 'deleted':
      return streamDeleted(stream);
    case 'access-denied':
      return ACCESS_DENIED;
    case 'timeout':
      return failure(status.ABORTED, 'Operation timed out');
    default:
      return failure(status.UNAVAILABLE, 'Server is too busy');
  }
}
