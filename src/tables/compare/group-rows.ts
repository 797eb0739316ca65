import type { Projection, Table } from '../../../projections/projection.js';
import type { RecordedDecision } from '../../ledger/history.js';
import { LOG_START, type EventLog } from '../../log/event-log.js';
import { streamFrames } from '../../log/read.js';
import { rowsOfFrame } from '../runner/batch.js';
import { rowKeyOf } from '../sql/row-set.js';
import type { ExpectedRow } from './difference.js';

/**
 * The rows that a group has in one projection, each as the account's latest decision left it. Later trades
 * write the same lots and holdings, and what the group itself wrote would take them back.
 */
export class GroupRows {
  readonly tables = new Map<Table, Map<string, ExpectedRow>>();
  /** Of the group's last decision. */
  readonly lastPosition: number;
  readonly #first: RecordedDecision | undefined;
  #nextRevision: number;
  #position = LOG_START;

  constructor(
    private readonly log: EventLog,
    readonly projection: Projection,
    decisions: readonly RecordedDecision[],
  ) {
    [this.#first] = decisions;
    this.#nextRevision = this.#first?.revision ?? 0;
    this.lastPosition = decisions.at(-1)?.stored.at(-1)?.position ?? LOG_START;
  }

  /** Reads on, and starts again only if a rebuild has moved the checkpoint back. */
  async advanceTo(position: number): Promise<void> {
    if (!this.#first) return;
    const { stream, groupId, revision } = this.#first;
    if (position < this.#position) {
      this.tables.clear();
      this.#nextRevision = revision;
    }
    this.#position = position;
    for await (const frames of streamFrames(this.log, stream, this.#nextRevision)) {
      for (const frame of frames) {
        if (frame.last.position > position) return;
        this.#nextRevision = frame.last.revision + 1;
        const isOwn = frame.status === 'whole' && frame.groupId === groupId;
        for (const { table, row } of rowsOfFrame(this.projection, frame)) {
          if (isOwn || table.writes === 'latest') this.#put(table, { row, groupId }, isOwn);
        }
      }
    }
  }

  #put(table: Table, expected: ExpectedRow, isOwn: boolean): void {
    const rows = this.tables.get(table) ?? new Map<string, ExpectedRow>();
    const key = rowKeyOf(table, expected.row);
    if (isOwn || rows.has(key)) this.tables.set(table, rows.set(key, expected));
  }
}
