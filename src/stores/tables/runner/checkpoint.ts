import type { Knex } from 'knex';
import type { Projection } from '../../../../projections/projection.js';
import { LedgerError } from '../../../domain/errors.js';
import { recordedHash } from '../../log/envelope.js';
import { LOG_START, StreamDeletedError, type EventLog, type StoredEvent } from '../../log/event-log.js';
import { whenUnlocked } from '../sql/database.js';

/** The last event that a projection has applied. */
export interface Checkpoint {
  readonly position: number;
  readonly stream: string;
  readonly revision: number;
  readonly hash: string;
}

/** Where a projection without a checkpoint row stands. */
export const AT_START: Checkpoint = { position: LOG_START, stream: '', revision: -1, hash: '' };

export function checkpointAt(event: StoredEvent): Checkpoint {
  const { position, stream, revision } = event;
  return { position, stream, revision, hash: recordedHash(event) };
}

export async function readCheckpoint(db: Knex, projection: Projection): Promise<Checkpoint> {
  const row = await whenUnlocked(() =>
    db(projection.checkpointTable).where({ id: 1 }).first<Checkpoint | undefined>(Object.keys(AT_START)),
  );
  return row ?? AT_START;
}

/** The checkpoint, once the log has been seen to hold that very event there. */
export async function verifiedCheckpoint(
  log: EventLog,
  db: Knex,
  projection: Projection,
): Promise<Checkpoint> {
  const checkpoint = await readCheckpoint(db, projection);
  await checkInLog(log, projection, checkpoint);
  return checkpoint;
}

export async function checkInLog(
  log: EventLog,
  projection: Projection,
  checkpoint: Checkpoint,
): Promise<void> {
  if (checkpoint.position === LOG_START) return;
  try {
    const [event] = await log.readStream(checkpoint.stream, checkpoint.revision, 1);
    if (event?.position === checkpoint.position && recordedHash(event) === checkpoint.hash) return;
  } catch (error) {
    // That is damage to one stream of this log, and must not stop the others.
    if (error instanceof StreamDeletedError) return;
    throw error;
  }
  throw new LedgerError(
    'STATE_CONFLICT',
    `The ${projection.name} tables were built from another log: this one does not hold their last event at position ${checkpoint.position}. If this is the right log, run "fund-ledger rebuild ${projection.name}".`,
  );
}
