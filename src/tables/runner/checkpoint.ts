import type { Knex } from 'knex';
import type { Projection } from '../../../projections/projection.js';
import { LedgerError } from '../../domain/errors.js';
import { recordedHash } from '../../log/envelope.js';
import { LOG_START, type EventLog, type StoredEvent } from '../../log/event-log.js';
import { codeOf, whenUnlocked } from '../sql/database.js';

/** The last event that a projection has applied. */
export interface Checkpoint {
  readonly position: number;
  readonly stream: string;
  readonly revision: number;
  readonly hash: string;
}

/** Where a projection without a checkpoint row stands. */
const AT_START: Checkpoint = { position: LOG_START, stream: '', revision: -1, hash: '' };

const DUPLICATE_KEY = /^(ER_DUP_ENTRY|SQLITE_CONSTRAINT_PRIMARYKEY)$/;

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
  if (checkpoint.position === LOG_START) return checkpoint;
  const [event] = await log.readStream(checkpoint.stream, checkpoint.revision, 1);
  if (event?.position === checkpoint.position && recordedHash(event) === checkpoint.hash) return checkpoint;
  throw new LedgerError(
    'STATE_CONFLICT',
    `The ${projection.name} tables were built from another log: this one does not hold their last event at position ${checkpoint.position}. If this is the right log, run "fund-ledger rebuild ${projection.name}".`,
  );
}

/**
 * False if the checkpoint is no longer at `from`. Otherwise the transaction holds its row, and so keeps
 * every other writer of the projection out.
 */
export async function moveCheckpoint(
  trx: Knex.Transaction,
  projection: Projection,
  from: Checkpoint,
  to: Checkpoint,
): Promise<boolean> {
  const table = trx(projection.checkpointTable);
  if (from.position !== LOG_START) {
    return (await table.where({ id: 1, position: from.position, hash: from.hash }).update(to)) === 1;
  }
  try {
    await table.insert({ id: 1, ...to });
    return true;
  } catch (error) {
    if (DUPLICATE_KEY.test(codeOf(error))) return false;
    throw error;
  }
}
