import { existsSync, rmSync } from 'node:fs';
import type Database from 'better-sqlite3';
import { codeOf, openSqlite } from '../log/embedded/driver.js';
import type { PageWriter, SaveOutcome, SnapshotStore, StoredSnapshot } from './snapshot-store.js';

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS snapshots (stream TEXT PRIMARY KEY, checksum TEXT NOT NULL, body TEXT NOT NULL) STRICT;
  CREATE TABLE IF NOT EXISTS pages (page INTEGER PRIMARY KEY, stream TEXT NOT NULL, body TEXT NOT NULL) STRICT;
  CREATE INDEX IF NOT EXISTS pages_by_stream ON pages (stream);`;

/** How long a file that was missing is taken to be so, and how long one that has failed is left alone. */
const MISSING_FOR_MS = 1000;
const REST_MS = 10_000;

/** The file is of no use, and will stay so. A missing table or column is a plain `SQLITE_ERROR`. */
const BROKEN = /^SQLITE_(CORRUPT|NOTADB|ERROR$)/;

type Connection = ReturnType<typeof connect>;

/**
 * The snapshots in one SQLite file, which the processes of a data folder share. It is made by the first save, and made
 * again if it is broken. Nothing is synced, since a power cut can do no more to it than its readers allow for.
 */
export class SnapshotFile implements SnapshotStore {
  #connection: Connection | undefined;
  #missingUntil = 0;
  #restsUntil = 0;
  #isClosed = false;

  constructor(
    private readonly file: string,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  snapshotOf(stream: string): StoredSnapshot | undefined {
    return this.#read(({ snapshotOf }) => snapshotOf.get(stream));
  }

  page(page: number): string | undefined {
    return this.#read(({ pageOf }) => pageOf.get(page));
  }

  replace(
    stream: string,
    expected: string | undefined,
    work: (pages: PageWriter) => StoredSnapshot | undefined,
  ): SaveOutcome {
    if (this.#isClosed || performance.now() < this.#restsUntil) return 'busy';
    let isBegun = false;
    try {
      const sql = (this.#connection ??= connect(this.file));
      if (!sql.db.inTransaction) {
        sql.begin.run();
        // The saves of one turn of the event loop share a commit.
        setImmediate(() => this.#commit());
      }
      if (sql.checksumOf.get(stream) !== expected) return 'superseded';
      isBegun = true;
      const snapshot = work({
        add: (text) => Number(sql.addPage.run(stream, text).lastInsertRowid),
        remove: (page) => void sql.removePage.run(page, stream),
        removeAll: () => void sql.removePages.run(stream),
      });
      if (snapshot) sql.put.run(stream, snapshot.checksum, snapshot.body);
      else sql.remove.run(stream);
      return 'saved';
    } catch (error) {
      if (isBegun && !codeOf(error).startsWith('SQLITE_')) throw error;
      this.#fail(error);
      return isBegun ? 'failed' : 'busy';
    }
  }

  close(): void {
    this.#commit();
    this.#disconnect();
    this.#isClosed = true;
  }

  #read<Value>(query: (sql: Connection) => Value): Value | undefined {
    if (!this.#connection && !this.#mayExist()) return undefined;
    try {
      return query((this.#connection ??= connect(this.file)));
    } catch (error) {
      this.#fail(error);
      return undefined;
    }
  }

  #mayExist(): boolean {
    const now = performance.now();
    if (this.#isClosed || now < this.#missingUntil) return false;
    if (existsSync(this.file)) return true;
    this.#missingUntil = now + MISSING_FOR_MS;
    return false;
  }

  #commit(): void {
    try {
      if (this.#connection?.db.inTransaction) this.#connection.commit.run();
    } catch (error) {
      this.#fail(error);
    }
  }

  #fail(error: unknown): void {
    if (codeOf(error).startsWith('SQLITE_BUSY')) return;
    const now = performance.now();
    const isResting = now < this.#restsUntil;
    if (!isResting) this.onFailure(error);
    // Closing rolls back. A file that only cannot be written is opened again for the next read.
    if (this.#connection) this.#disconnect();
    else this.#missingUntil = now + MISSING_FOR_MS;
    if (!(BROKEN.test(codeOf(error)) && this.#removeFiles()) && !isResting) this.#restsUntil = now + REST_MS;
  }

  #disconnect(): void {
    this.#connection?.db.close();
    this.#connection = undefined;
  }

  #removeFiles(): boolean {
    try {
      for (const suffix of ['-wal', '-shm', '']) rmSync(this.file + suffix, { force: true });
      return true;
    } catch {
      return false;
    }
  }
}

function connect(file: string): {
  readonly db: Database.Database;
  readonly snapshotOf: Database.Statement<[string], StoredSnapshot>;
  readonly checksumOf: Database.Statement<[string], string>;
  readonly pageOf: Database.Statement<[number], string>;
} & Record<
  'begin' | 'commit' | 'put' | 'remove' | 'addPage' | 'removePage' | 'removePages',
  Database.Statement
> {
  const db = openSqlite(file, { timeout: 0 });
  try {
    db.pragma('synchronous = OFF');
    db.pragma('journal_mode = WAL');
    db.exec(SCHEMA);
    return {
      db,
      snapshotOf: db.prepare('SELECT checksum, body FROM snapshots WHERE stream = ?'),
      checksumOf: db.prepare<[string], string>('SELECT checksum FROM snapshots WHERE stream = ?').pluck(),
      pageOf: db.prepare<[number], string>('SELECT body FROM pages WHERE page = ?').pluck(),
      begin: db.prepare('BEGIN IMMEDIATE'),
      commit: db.prepare('COMMIT'),
      put: db.prepare(
        'INSERT INTO snapshots VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET checksum = excluded.checksum, body = excluded.body',
      ),
      remove: db.prepare('DELETE FROM snapshots WHERE stream = ?'),
      addPage: db.prepare('INSERT INTO pages (stream, body) VALUES (?, ?)'),
      removePage: db.prepare('DELETE FROM pages WHERE page = ? AND stream = ?'),
      removePages: db.prepare('DELETE FROM pages WHERE stream = ?'),
    };
  } catch (error) {
    db.close();
    throw error;
  }
}
