import { setImmediate as yieldToTimers } from 'node:timers/promises';
import type Database from 'better-sqlite3';
import { openSqlite } from '../../log/embedded/driver.js';
import type { Cell, Projection, Table, TableRow } from '../../../../projections/projection.js';
import { groupOfRow } from '../../../../projections/risk/groups.js';
import { LOG_START, type EventLog } from '../../log/event-log.js';
import type { StoredDecision } from '../../log/framing.js';
import { logFrames } from '../../log/read.js';
import { rowsOfFrame } from '../runner/batch.js';

const PAGE_EVENTS = 256;

/** A row's cells, and last the group that wrote it. As one JSON value, 15 cells go in and out in 16% less time. */
export type PackedRow = readonly Cell[];

/** What the tables should hold, in a temporary SQLite file that goes with its process. */
export class ExpectedTables {
  readonly #db = openSqlite('');
  readonly #inserts = new Map<Table, Database.Statement>();

  constructor(tables: readonly Table[]) {
    this.#db.exec('PRAGMA page_size = 16384; PRAGMA cache_size = -131072; PRAGMA journal_mode = OFF; BEGIN');
    for (const table of tables) {
      const key = keyList(table);
      this.#db.exec(`CREATE TABLE ${table.name} (${key}, packed, PRIMARY KEY (${key})) WITHOUT ROWID`);
      const slots = '?,'.repeat(table.key.length);
      this.#inserts.set(table, this.#db.prepare(`REPLACE INTO ${table.name} VALUES (${slots} ?)`));
    }
  }

  /** Projects the log once, for each projection up to its own position. */
  async fill(
    log: EventLog,
    through: ReadonlyMap<Projection, number>,
    onPosition: (position: number) => void,
  ): Promise<void> {
    const end = Math.max(LOG_START, ...through.values());
    for await (const frames of logFrames(log, LOG_START, PAGE_EVENTS)) {
      for (const frame of frames) {
        if (frame.last.position > end) return;
        if (frame.status !== 'whole') continue;
        for (const [projection, position] of through) {
          if (frame.last.position <= position) this.#add(rowsIfAny(projection, frame), frame.groupId);
        }
      }
      onPosition(frames.at(-1)?.last.position ?? end);
      await yieldToTimers();
    }
  }

  /** In key order. */
  *rowsOf(table: Table): Generator<PackedRow, undefined> {
    const select = this.#db.prepare<[], string>(
      `SELECT packed FROM ${table.name} ORDER BY ${keyList(table)}`,
    );
    for (const packed of select.pluck().iterate()) yield JSON.parse(packed) as PackedRow;
  }

  close(): void {
    this.#db.close();
  }

  #add(rows: readonly TableRow[], groupId: string): void {
    for (const written of rows) {
      const { table, row } = written;
      const cells = table.columns.map((column) => row[column]);
      const key = table.key.map((column) => row[column] ?? '');
      cells.push(groupOfRow(written, groupId));
      this.#inserts.get(table)?.run(key, JSON.stringify(cells));
    }
  }
}

/** A projection has passed this decision, so one that cannot be read was altered since. Its rows show as extra. */
function rowsIfAny(projection: Projection, frame: StoredDecision): TableRow[] {
  try {
    return rowsOfFrame(projection, frame);
  } catch {
    return [];
  }
}

function keyList(table: Table): string {
  return table.key.map((column) => `"${column}"`).join();
}
