import { existsSync, rmSync, statSync } from 'node:fs';

/** Changes when the file is deleted or replaced, which a connection that has it open would never notice. */
export function identityOf(file: string): bigint | undefined {
  return statSync(file, { bigint: true, throwIfNoEntry: false })?.ino;
}

/**
 * Removes what a deleted or emptied database left behind. A server may still have its WAL index mapped,
 * and a new database that shared it would be corrupt.
 */
export function clearRemains(file: string): void {
  // In this order, since a database that is being created has its first page before it has an index.
  if (!existsSync(`${file}-shm`) || statSync(file, { throwIfNoEntry: false })?.size) return;
  for (const suffix of ['-wal', '-shm', '']) rmSync(file + suffix, { force: true });
}
