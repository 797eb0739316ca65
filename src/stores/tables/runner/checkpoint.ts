import { recordedHash } from '../../log/envelope.js';
import { LOG_START, type EventLog, type StoredEvent } from '../../log/event-log.js';
import { DELETED, positionOf, type Witness } from '../../log/witness.js';

/** The last event that a projection has applied. */
export interface Checkpoint extends Witness {
  readonly position: number;
}

/** Where a projection without a checkpoint row stands. */
export const AT_START: Checkpoint = { position: LOG_START, stream: '', revision: -1, hash: '' };

export function checkpointAt(event: StoredEvent): Checkpoint {
  const { position, stream, revision } = event;
  return { position, stream, revision, hash: recordedHash(event) };
}

/** Whether the log holds that event there. One that was altered or deleted counts, since that stops only its stream. */
export async function isInLog(log: EventLog, checkpoint: Checkpoint): Promise<boolean> {
  if (checkpoint.position === LOG_START) return true;
  const position = await positionOf(log, checkpoint);
  return position === checkpoint.position || position === DELETED;
}
