import type Database from 'better-sqlite3';
import type { Append, NewEvent, StoredEvent } from '../event-log.js';
import { openDatabase } from './database.js';
import { checkFilesAreWhole, watchFiles } from './files.js';
import { openStreamIndex, STREAM_ROWS } from './stream-index.js';

/** Consecutive events share a row, since a row per event costs twice the time. A small cap keeps reads narrow. */
const EVENTS_PER_ROW = 8;

type Row = [position: number, stream: string, revision: number, events: string];

/** The SQL of the embedded log. Every call is synchronous, and throws `SQLITE_BUSY` where it would wait. */
export interface EventTable {
  /** One durable transaction. Gives the position of each append's last event, or nothing for one in conflict. */
  commit(appends: readonly Append[]): (number | undefined)[];
  readStream(stream: string, fromRevision: number, limit: number): StoredEvent[];
  readAll(afterPosition: number, limit: number): StoredEvent[];
  head(beforePosition: number): StoredEvent | undefined;
  /** Throws, from then on, once one of the database's files has been deleted, replaced or cut short. */
  checkFiles(): void;
  close(): void;
}

export function openEventTable(file: string): EventTable {
  checkFilesAreWhole(file);
  const db = openDatabase(file);
  const index = openStreamIndex(db);
  const rowsOf = (sql: string): Database.Statement<unknown[], Row> => db.prepare<unknown[], Row>(sql).raw();
  const streamRows = rowsOf(STREAM_ROWS);
  const logRows = rowsOf('SELECT * FROM runs WHERE position > ? ORDER BY position');
  const rowsBefore = rowsOf('SELECT * FROM runs WHERE position < ? ORDER BY position DESC');
  const lastPosition = db.prepare<[], number | null>('SELECT max(position) FROM runs').pluck();
  // OR FAIL spares the statement a journal of its own. After an error the whole transaction rolls back.
  const insert = db.prepare<Row>('INSERT OR FAIL INTO runs VALUES (?, ?, ?, ?)');

  function readStream(stream: string, from: number, limit: number): StoredEvent[] {
    const available = index.revisionOf(stream) + 1 - from;
    // Most reads only prove that a cache is current, and the index alone answers those.
    if (available <= 0) return [];
    // An iterator can stop early, but costs more than a short stream's rows.
    const rows = available <= limit ? streamRows.all({ stream, from }) : streamRows.iterate({ stream, from });
    return collect(rows, limit, (event) => event.revision >= from);
  }

  function positionOfRepeat({ stream, expectedRevision, events }: Append): number | undefined {
    const tail = readStream(stream, expectedRevision + 1, events.length);
    return events.every((event, place) => event.id === tail[place]?.id) ? tail.at(-1)?.position : undefined;
  }

  const commit = db.transaction((appends: readonly Append[]): (number | undefined)[] => {
    index.settle();
    let position = lastPosition.get() ?? 0;
    return appends.map((append) => {
      const { stream, expectedRevision, events } = append;
      if (index.revisionOf(stream) !== expectedRevision) return positionOfRepeat(append);
      for (let start = 0; start < events.length; start += EVENTS_PER_ROW) {
        const run = events.slice(start, start + EVENTS_PER_ROW);
        position += run.length;
        insert.run(position, stream, expectedRevision + start + run.length, encode(run));
      }
      return position;
    });
  });

  return {
    commit: (appends) => commit.immediate(appends),
    readStream,
    readAll: (after, limit) => collect(logRows.iterate(after), limit, (event) => event.position > after),
    head(before) {
      for (const row of rowsBefore.iterate(before + EVENTS_PER_ROW)) {
        const event = decode(row).findLast(({ position }) => position < before);
        if (event) return event;
      }
      return undefined;
    },
    checkFiles: watchFiles(db),
    close: () => void db.close(),
  };
}

function collect(rows: Iterable<Row>, limit: number, wanted: (event: StoredEvent) => boolean): StoredEvent[] {
  const events: StoredEvent[] = [];
  for (const row of rows) {
    for (const event of decode(row)) {
      if (wanted(event) && events.push(event) === limit) return events;
    }
  }
  return events;
}

/** Compact JSON holds no raw tab or newline, so neither needs escaping. */
function encode(run: readonly NewEvent[]): string {
  return run.map(({ id, type, metadata, data }) => `${id}\t${type}\t${metadata}\t${data}`).join('\n');
}

/** A damaged line may lack fields, which are then empty. `split` would take most of the time of a read. */
function decode([position, stream, revision, text]: Row): StoredEvent[] {
  const ends: number[] = [];
  for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) ends.push(end);
  ends.push(text.length);
  let start = 0;
  const field = (lineEnd: number): string => {
    const tab = text.indexOf('\t', start);
    const end = tab < 0 || tab > lineEnd ? lineEnd : tab;
    const value = text.slice(start, end);
    start = end + 1;
    return value;
  };
  return ends.map((end, index) => {
    const [id, type, metadata, data] = [field(end), field(end), field(end), text.slice(start, end)];
    const behind = ends.length - 1 - index;
    start = end + 1;
    return { id, type, metadata, data, stream, revision: revision - behind, position: position - behind };
  });
}
