import { randomUUID } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import Database from 'better-sqlite3';
import { Failure } from '../../../messages/failure.js';
import { say } from './wording.js';

const installed = createRequire(import.meta.url)('better-sqlite3/package.json') as { version: string };

/**
 * better-sqlite3 13 crashes on Node.js 20, and 12 can abort from 24.19 on. npm installs the one that suits, but
 * a lock file or a change of Node.js can leave the other. Its binary loads with the first database, so this is in time.
 */
export function checkDriver(node = process.versions.node, driver = installed.version): void {
  const [major = 0, minor = 0] = node.split('.').map(Number);
  const needed = major < 22 ? 12 : 13;
  const takesEither = major >= 22 && (major < 24 || (major === 24 && minor < 19));
  if (takesEither || parseInt(driver) === needed) return;
  throw new Failure(say.wrongDriver({ node, needed, installed: driver }));
}

/** The name `''` gives a temporary database. */
export function openSqlite(file: string, options?: Database.Options): Database.Database {
  checkDriver();
  if (file !== '' && !options?.fileMustExist) createPrivately(file);
  return new Database(file, options);
}

/**
 * Makes an empty file that only its owner can read, unless there is one. SQLite would let everybody read it, but gives
 * the files beside it the mode that it finds.
 */
export function createPrivately(file: string): void {
  if (existsSync(file)) return;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  // Closing the file under its own name would drop the locks that another thread had taken on it meanwhile.
  const draft = `${file}.${randomUUID()}`;
  try {
    writeFileSync(draft, '', { mode: 0o600 });
    linkSync(draft, file);
  } catch {
    // Another was first, or this file system has no links. Of any other cause, SQLite will tell.
  } finally {
    rmSync(draft, { force: true });
  }
}

/** SQLite's or the system's name for a failure, such as `SQLITE_BUSY`. */
export function codeOf(error: unknown): string {
  return String((error as { code?: unknown }).code);
}
