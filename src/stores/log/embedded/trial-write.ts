import { openSqlite } from './driver.js';
import { MAX_APPEND_BYTES } from '../event-log.js';

/**
 * Takes the write lock and writes as much to the WAL as the largest append, then rolls back. It throws what an
 * append would. The connection is its own, with a cache so small that the pages must go to the disk.
 */
export function tryWriting(file: string): void {
  const db = openSqlite(file, { timeout: 0, fileMustExist: true });
  try {
    db.exec(`PRAGMA cache_size = 1; BEGIN IMMEDIATE;
      CREATE TABLE trial AS SELECT zeroblob(${MAX_APPEND_BYTES}); ROLLBACK`);
  } finally {
    db.close();
  }
}
