import { existsSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { openSqlite } from '../../log/embedded/driver.js';
import type { DatabaseName } from '../../../../projections/projection.js';
import type { Settings } from '../../../process/settings.js';

export function sqliteFile(settings: Settings, database: DatabaseName): string {
  return join(settings.LEDGER_DATA_DIR, `${database}.db`);
}

/** Changes when the file is deleted or replaced, which a connection that has it open would never notice. */
export function identityOf(file: string): bigint | undefined {
  return statSync(file, { bigint: true, throwIfNoEntry: false })?.ino;
}

/**
 * Removes what a deleted or emptied database left behind. A server may still have its WAL index mapped,
 * and a new database that shared it would be corrupt.
 */
export function clearRemains(file: string): void {
  if (!hasRemains(file)) return;
  // Every thread finds the same remains. Without a lock, a slow one would remove a quick one's new database.
  const lock = openSqlite(`${file}.lock`);
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    if (hasRemains(file)) for (const suffix of ['', '-wal', '-shm']) rmSync(file + suffix, { force: true });
  } finally {
    lock.close();
  }
}

/** In this order, since a database that is being created has its first page before it has an index. */
function hasRemains(file: string): boolean {
  return existsSync(`${file}-shm`) && !statSync(file, { throwIfNoEntry: false })?.size;
}
