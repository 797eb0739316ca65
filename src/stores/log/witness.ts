import { expectedHash, NO_HASH, recordedHash } from './envelope.js';
import { LOG_START, StreamDeletedError, type EventLog, type NewEvent } from './event-log.js';

/** An event that the log is known to have held. It names no position, since an export and a restore change those. */
export interface Witness {
  readonly stream: string;
  readonly revision: number;
  readonly hash: string;
}

/** The position of a witness whose stream has been deleted. That too stops only the one stream. */
export const DELETED = LOG_START;

const ENDS_WITH_HASH = /^,"hash":"[0-9a-f]{64}"\}$/;

/** Nothing for an event without our envelope, which its own application may delete at any time. */
export function witnessOf(stream: string, revision: number, event: NewEvent): Witness | undefined {
  const isHashed = ENDS_WITH_HASH.test(event.metadata.slice(-75));
  return isHashed ? { stream, revision, hash: recordedHash(event) } : undefined;
}

/** Where the log holds the event. Nothing if its stream ends before it, or has gone on with another history. */
export async function positionOf(
  log: EventLog,
  { stream, revision, hash }: Witness,
): Promise<number | undefined> {
  try {
    const [event] = await log.readStream(stream, revision, 1);
    if (event?.revision !== revision) return undefined;
    if (recordedHash(event) === hash) return event.position;
    // Another history has sound hashes of its own. Any other event is damaged, which stops only its stream.
    const [previous] = revision > 0 ? await log.readStream(stream, revision - 1, 1) : [];
    const isSound = expectedHash(previous ? recordedHash(previous) : NO_HASH, event) === recordedHash(event);
    return isSound ? undefined : event.position;
  } catch (error) {
    if (error instanceof StreamDeletedError) return DELETED;
    throw error;
  }
}
