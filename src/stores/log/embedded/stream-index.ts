import type Database from 'better-sqlite3';
import { NO_STREAM } from '../event-log.js';

// With one index, each trade would rewrite a page of its own, five times the size of its events. So entries
// enter a table of a few pages, and move on in bulk and in key order to larger ones. A stream's newer entries
// are never at a later level than its older ones.

const LEVELS = ['streams_newest', 'streams_recent', 'streams_settled'];

const NEWEST_ENTRIES = 1024;
const RECENT_ENTRIES = 32_768;

const AFTER_EVERY_STREAM = '\u{10FFFF}';

/** Selects the rows of `@stream` that end at revision `@from` or later, in order. */
export const STREAM_ROWS = `${LEVELS.map(
  (level) => `
    SELECT position, runs.stream, entry.revision AS revision, events FROM ${level} entry JOIN runs USING (position)
    WHERE entry.stream = @stream AND entry.revision >= @from`,
).join(' UNION ALL')} ORDER BY revision`;

export interface StreamIndex {
  revisionOf(stream: string): number;
  /** Call it in each transaction that inserts. It moves about as many entries as have come since it last did. */
  settle(): void;
}

export function openStreamIndex(db: Database.Database): StreamIndex {
  const value = <Value>(sql: string): Database.Statement<unknown[], Value> =>
    db.prepare<unknown[], Value>(sql).pluck();
  const lastIn = LEVELS.map((level) => `(SELECT max(revision) FROM ${level} WHERE stream = @stream)`);
  const lastRevision = value<number | null>(`SELECT coalesce(${lastIn.join()})`);
  const newestCount = value<number>('SELECT count(*) FROM streams_newest');
  const recentCount = value<number>('SELECT count(*) FROM streams_recent');
  const endOfSlice = value<string>(
    'SELECT stream FROM streams_recent WHERE stream > ? ORDER BY stream LIMIT 1 OFFSET ?',
  );
  const slice = 'FROM streams_recent WHERE stream > ? AND stream <= ?';
  const moveSlice = [`INSERT INTO streams_settled SELECT * ${slice}`, `DELETE ${slice}`].map((sql) =>
    db.prepare(sql),
  );
  // Going round the streams in order lets each page of the last level take many entries at once.
  let sweptTo = '';

  return {
    revisionOf: (stream) => lastRevision.get({ stream }) ?? NO_STREAM,
    settle() {
      if ((newestCount.get() ?? 0) < NEWEST_ENTRIES) return;
      db.exec('INSERT INTO streams_recent SELECT * FROM streams_newest; DELETE FROM streams_newest');
      const excess = (recentCount.get() ?? 0) - RECENT_ENTRIES;
      if (excess <= 0) return;
      const end = endOfSlice.get(sweptTo, excess);
      for (const statement of moveSlice) statement.run(sweptTo, end ?? AFTER_EVERY_STREAM);
      sweptTo = end ?? '';
    },
  };
}
