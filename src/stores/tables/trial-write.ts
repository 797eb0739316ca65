import type { Knex } from 'knex';
import type { Projection } from '../../../projections/projection.js';
import type { Message } from '../../messages/message.js';
import { readStanding } from './runner/progress.js';
import { driverReasonOf, engineOf, isLocked, whenUnlocked } from './sql/database.js';
import { say } from './wording.js';

const LOCK_WAIT_SECONDS = 2;

const LOCKED = say.locked();

/**
 * Commits a change to the checkpoint and its undoing, which needs the lock and the disk that a batch needs.
 * It shortens the waits of its connection, so that must be one of its own.
 */
export async function whyUnwritable(db: Knex, projection: Projection): Promise<Message | undefined> {
  const shortWaits =
    engineOf(db) === 'sqlite'
      ? 'PRAGMA busy_timeout = 0'
      : `SET innodb_lock_wait_timeout = ${LOCK_WAIT_SECONDS}, lock_wait_timeout = ${LOCK_WAIT_SECONDS}`;
  const write = async (trx: Knex.Transaction): Promise<void> => {
    await trx.raw(shortWaits);
    for (const step of [1, -1])
      await trx(projection.checkpointTable).where({ id: 1 }).increment('revision', step);
  };
  const before = await readStanding(db, projection);
  try {
    await whenUnlocked(() => db.transaction(write), undefined, LOCK_WAIT_SECONDS * 1000);
    return undefined;
  } catch (error) {
    if (!isLocked(error)) return say.unwritable({ cause: driverReasonOf(error) });
    // A runner that is catching up holds the lock nearly all the time.
    return (await readStanding(db, projection)).stored === before.stored ? LOCKED : undefined;
  }
}
