import { openSqlite } from './embedded/driver.js';
import type { EventLog, StoredEvent } from './event-log.js';

/**
 * A log for a dry run of any size. It shows the streams of `real`, and keeps what is appended to them in a temporary
 * file. It serves one writer, which reads only streams.
 */
export function dryRunLog(real: EventLog): EventLog {
  const db = openSqlite('');
  db.exec(`PRAGMA journal_mode = OFF; BEGIN;
    CREATE TABLE events (stream, revision, id, type, metadata, data, position, UNIQUE (stream, revision))`);
  const insert = db.prepare(
    'INSERT INTO events VALUES (@stream, @revision, @id, @type, @metadata, @data, 0)',
  );
  const firstOf = db
    .prepare<[string], number | null>('SELECT min(revision) FROM events WHERE stream = ?')
    .pluck();
  const read = db.prepare<[string, number, number], StoredEvent>(
    'SELECT * FROM events WHERE stream = ? AND revision >= ? ORDER BY revision LIMIT ?',
  );
  return {
    kind: real.kind,
    append(stream, expectedRevision, events) {
      events.forEach((event, index) =>
        insert.run({ ...event, stream, revision: expectedRevision + 1 + index }),
      );
      return Promise.resolve({ status: 'stored' });
    },
    async readStream(stream, from, limit) {
      const stored =
        from < (firstOf.get(stream) ?? Infinity) ? await real.readStream(stream, from, limit) : [];
      // What others append to the real stream after the first event kept here is not seen.
      const first = firstOf.get(stream) ?? Infinity;
      const before = stored.filter(({ revision }) => revision < first);
      return [...before, ...read.all(stream, from, limit - before.length)];
    },
    readAll: (after, limit) => real.readAll(after, limit),
    head: (before) => real.head(before),
    close: () => Promise.resolve(void db.close()),
  };
}
