import { hash, randomUUID } from 'node:crypto';
import { NO_STREAM, type NewEvent, type StoredEvent } from './event-log.js';

const SCHEMA_VERSION = 1;

/** Stands for the previous hash at the start of a stream. */
export const NO_HASH = '';

export const EMPTY_HEAD: StreamHead = { revision: NO_STREAM, hash: NO_HASH };

/** An event's metadata, in stored order. */
export interface Envelope {
  readonly $correlationId: string;
  readonly schema_version: number;
  readonly actor: string;
  readonly trace_id: string;
  readonly at: string;
  readonly catalog_revision: number;
  /** Absent from decisions of version 1. */
  readonly rules_version?: number;
  readonly index: number;
  readonly count: number;
  readonly hash: string;
}

/** What all the events of one decision share. */
export interface DecisionHeader {
  readonly groupId: string;
  readonly actor: string;
  readonly traceId: string;
  /** ISO 8601 in UTC, with milliseconds. */
  readonly at: string;
  readonly catalogRevision: number;
  /** The marks of a restore follow no rules. */
  readonly rulesVersion?: number;
}

export interface EventBody {
  readonly type: string;
  readonly data: unknown;
}

/** The newest event of a stream: what the next one is chained to. */
export interface StreamHead {
  readonly revision: number;
  readonly hash: string;
}

export interface EncodedDecision {
  readonly events: readonly NewEvent[];
  readonly head: StreamHead;
}

const HASH_FIELD_LENGTH = ',"hash":""}'.length + 64;

/** Gives one decision's events their ids, envelopes and hashes, to follow `head`. */
export function encodeDecision(
  stream: string,
  head: StreamHead,
  header: DecisionHeader,
  bodies: readonly EventBody[],
): EncodedDecision {
  const shared = JSON.stringify({
    $correlationId: header.groupId,
    schema_version: SCHEMA_VERSION,
    actor: header.actor,
    trace_id: header.traceId,
    at: header.at,
    catalog_revision: header.catalogRevision,
    rules_version: header.rulesVersion,
  }).slice(0, -1);
  let { revision, hash: previous } = head;
  const events = bodies.map((body, index): NewEvent => {
    const id = randomUUID();
    const data = JSON.stringify(body.data);
    const fields = `${shared},"index":${index},"count":${bodies.length}`;
    previous = chainHash(previous, stream, ++revision, id, body.type, fields, data);
    return { id, type: body.type, metadata: `${fields},"hash":"${previous}"}`, data };
  });
  return { events, head: { revision, hash: previous } };
}

/** The hash that a stored event must carry if it follows `previousHash` unaltered. */
export function expectedHash(previousHash: string, event: Omit<StoredEvent, 'position'>): string {
  const fields = event.metadata.slice(0, -HASH_FIELD_LENGTH);
  return chainHash(previousHash, event.stream, event.revision, event.id, event.type, fields, event.data);
}

/** The hash that a stored event does carry: always the envelope's last field. */
export function recordedHash(event: Pick<NewEvent, 'metadata'>): string {
  return event.metadata.slice(-66, -2);
}

function chainHash(
  previous: string,
  stream: string,
  revision: number,
  id: string,
  type: string,
  envelopeFields: string,
  data: string,
): string {
  return hash('sha256', `${previous}\n${stream}\n${revision}\n${id}\n${type}\n${envelopeFields}}\n${data}`);
}

/** A slice keeps the whole text that it was cut from alive, and a hash is kept for each of a million streams. */
export function detached(slice: string): string {
  return Buffer.from(slice).toString();
}
