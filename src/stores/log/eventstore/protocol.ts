import type { Client, ClientDuplexStream, ClientReadableStream, CallOptions, Metadata } from '@grpc/grpc-js';
import protobuf, { type Long } from 'protobufjs';

/**
 * The fields of the server's streams.proto that the ledger uses. The client's own generated classes take several
 * times as long over them. Where the server says `bytes` this says `string`, which is the same on the wire.
 */
const { root } = protobuf.parse(`
  syntax = "proto2";
  message Empty {}
  message Id {
    message Halves { optional int64 high = 1; optional int64 low = 2; }
    optional Halves halves = 1;
    optional string text = 2;
  }
  message Stream { optional string name = 3; }
  message Position { optional uint64 commit = 1; optional uint64 prepare = 2; }

  message ReadRequest {
    message InStream { optional Stream stream = 1; optional uint64 revision = 2; optional Empty end = 4; }
    message InAll { optional Position position = 1; optional Empty start = 2; optional Empty end = 3; }
    message Prefixes { repeated string prefixes = 2; }
    message Filter { optional Prefixes types = 2; optional uint32 window = 3; }
    message IdForm { optional Empty text = 2; }
    message Control { optional uint32 compatibility = 1; }
    message Options {
      optional InStream inStream = 1;
      optional InAll inAll = 2;
      optional bool backwards = 3;
      optional uint64 count = 5;
      optional Filter filter = 7;
      optional Empty noFilter = 8;
      optional IdForm idForm = 9;
      optional Control control = 10;
    }
    optional Options options = 1;
  }
  message ReadReply {
    message Record {
      optional Id id = 1;
      optional Stream stream = 2;
      optional uint64 revision = 3;
      optional uint64 prepare = 4;
      optional uint64 commit = 5;
      map<string, string> properties = 6;
      optional string metadata = 7;
      optional string data = 8;
    }
    message Event { optional Record record = 1; }
    optional Event event = 1;
    oneof content { uint64 lastRevision = 6; }
  }

  message AppendRequest {
    message Options { optional Stream stream = 1; optional uint64 revision = 2; optional Empty noStream = 3; }
    message Event {
      optional Id id = 1;
      map<string, string> properties = 2;
      optional string metadata = 3;
      optional string data = 4;
    }
    optional Id id = 1;
    optional Options options = 2;
    repeated Event events = 3;
    optional bool isFinal = 4;
  }
  message AppendReply {
    message Details { optional string typeUrl = 1; }
    message Error { optional string message = 2; optional Details details = 3; }
    message Success { optional uint64 revision = 1; optional Position position = 3; }
    optional Id id = 1;
    optional Error error = 2;
    optional Success success = 3;
  }
`);

type Empty = Record<string, never>;

export interface ReadRequest {
  readonly inStream?: { stream: { name: string }; revision?: number; end?: Empty };
  readonly inAll?: { position?: { commit: number; prepare: number }; start?: Empty; end?: Empty };
  readonly backwards: boolean;
  readonly count: number;
  readonly filter?: { types: { prefixes: string[] }; window: number };
  readonly control?: { compatibility: number };
}

export interface ReadReply {
  readonly event: { readonly record: WireRecord | null } | null;
  readonly content: 'lastRevision' | undefined;
  readonly lastRevision: Long;
}

export interface WireRecord {
  readonly id: { readonly text: string } | null;
  readonly stream: { readonly name: string } | null;
  readonly revision: Long;
  readonly prepare: Long;
  readonly commit: Long;
  readonly properties: { readonly type?: string };
  readonly metadata: string;
  readonly data: string;
}

export interface AppendRequest {
  readonly id: { halves: { high: number; low: number } };
  readonly options: { stream: { name: string }; revision?: number; noStream?: Empty };
  readonly events: { id: { text: string }; properties: object; metadata: string; data: string }[];
  readonly isFinal: true;
}

export interface AppendReply {
  readonly id: { readonly halves: { readonly low: Long } | null } | null;
  readonly error: { readonly message: string; readonly details: { readonly typeUrl: string } | null } | null;
  readonly success: { readonly revision: Long; readonly position: { readonly commit: Long } | null } | null;
}

export function numberOf({ high, low }: Long): number {
  return (high >>> 0) * 2 ** 32 + (low >>> 0);
}

function encoder(name: string): (message: object) => Buffer {
  const type = root.lookupType(name);
  return (message) => type.encode(message).finish() as Buffer;
}

function decoder<Reply>(name: string): (bytes: Buffer) => Reply {
  const type = root.lookupType(name);
  return (bytes) => type.decode(bytes) as Reply;
}

const SERVICE = '/event_store.client.streams.Streams';
const READ = [`${SERVICE}/Read`, encoder('ReadRequest'), decoder<ReadReply>('ReadReply')] as const;
const APPEND = [
  `${SERVICE}/BatchAppend`,
  encoder('AppendRequest'),
  decoder<AppendReply>('AppendReply'),
] as const;

export function callRead(
  client: Client,
  request: ReadRequest,
  callArguments: [Metadata, CallOptions],
): ClientReadableStream<ReadReply> {
  const options = { ...request, noFilter: request.filter ? undefined : {}, idForm: { text: {} } };
  return client.makeServerStreamRequest(...READ, { options }, ...callArguments);
}

export function callBatchAppend(
  client: Client,
  callArguments: [Metadata, CallOptions],
): ClientDuplexStream<AppendRequest, AppendReply> {
  return client.makeBidiStreamRequest(...APPEND, ...callArguments);
}
