import type Database from 'better-sqlite3';
import { Failure } from '../../../messages/failure.js';
import { openSqlite } from './driver.js';
import { say } from './wording.js';

const entryTable = (name: string): string => `
  CREATE TABLE ${name} (
    stream   TEXT NOT NULL,
    revision INTEGER NOT NULL,
    position INTEGER NOT NULL,
    PRIMARY KEY (stream, revision)
  ) STRICT, WITHOUT ROWID;`;

const forget = (name: string): string =>
  `DELETE FROM ${name} WHERE stream = old.stream AND revision = old.revision;`;

/** Each makes the next format from the one before. The file's `user_version` counts those that it has had. */
const FORMATS = [
  // `position` and `revision` are those of the row's last event. `events` has one tab-separated line each.
  `CREATE TABLE event_runs (
    position INTEGER PRIMARY KEY,
    stream   TEXT NOT NULL,
    revision INTEGER NOT NULL,
    events   TEXT NOT NULL
  ) STRICT;
  CREATE UNIQUE INDEX event_runs_by_stream ON event_runs (stream, revision);`,

  // The new name stops a process that still has the file open in format 1.
  `ALTER TABLE event_runs RENAME TO runs;
  ${['streams_newest', 'streams_recent', 'streams_settled'].map(entryTable).join('')}
  INSERT INTO streams_settled SELECT stream, revision, position FROM runs ORDER BY stream, revision;
  DROP INDEX event_runs_by_stream;
  CREATE TRIGGER runs_insert AFTER INSERT ON runs BEGIN
    INSERT INTO streams_newest VALUES (new.stream, new.revision, new.position);
  END;
  CREATE TRIGGER runs_delete AFTER DELETE ON runs BEGIN
    ${['streams_newest', 'streams_recent', 'streams_settled'].map(forget).join('')}
  END;`,
];

/** Creates the file, or brings it to the current format in one transaction. */
export function openDatabase(file: string): Database.Database {
  const db = openSqlite(file, { timeout: 0 });
  const format = (): number => {
    const version = db.pragma('user_version', { simple: true }) as number;
    if (version > FORMATS.length) throw new Failure(say.newerFormat({ version }));
    return version;
  };
  const upgrade = db.transaction(() => {
    // Read again, since another process may have had the lock first.
    for (const step of FORMATS.slice(format())) db.exec(step);
    db.pragma(`user_version = ${FORMATS.length}`);
  });
  try {
    const found = format();
    // Under WAL the default, NORMAL, can lose an acknowledged commit in a power cut.
    db.pragma('synchronous = FULL');
    db.pragma('wal_autocheckpoint = 2048');
    if (found === 0) db.pragma('page_size = 16384');
    // A copy that SQLite made of the log comes without a WAL.
    db.pragma('journal_mode = WAL');
    if (found < FORMATS.length) upgrade.immediate();
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}
