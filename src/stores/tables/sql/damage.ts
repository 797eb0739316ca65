import { codeOf } from './database.js';

/** Whether a SQLite file has lost its contents. */
export function isCorruption(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB|IOERR_SHORT_READ)/.test(codeOf(error));
}

/** Whether a database answered, and has lost something that a rebuild brings back. */
export function isDamage(error: unknown): boolean {
  const lost = /^(ER_(NO_SUCH_TABLE|BAD_DB_ERROR|BAD_FIELD_ERROR)|SQLITE_ERROR)$/;
  return isCorruption(error) || lost.test(codeOf(error));
}
