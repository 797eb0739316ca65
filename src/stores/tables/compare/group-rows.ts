import type { Projection, Row, Table } from '../../../../projections/projection.js';
import { groupOfRow } from '../../../../projections/risk/groups.js';
import type { RecordedDecision } from '../../../ledger/history.js';
import { LOG_START, type EventLog } from '../../log/event-log.js';
import { streamFrames } from '../../log/read.js';
import { rowsOfFrame } from '../runner/batch.js';
import { rowKeyOf } from '../sql/row-set.js';
import type { ExpectedRow } from './difference.js';

/**
 * The rows that some groups of an account have in one projection, each as the account's latest decision left it. Later trades
 * write the same lots and holdings, and what the groups themselves wrote would take them back.
 */
export class GroupRows {
  readonly tables = new Map<Table, Map<string, ExpectedRow>>();
  /** Of their last decision. */
  readonly lastPosition: number;
  readonly #first: RecordedDecision | undefined;
  readonly #groupIds: ReadonlySet<string>;
  #nextRevision: number;
  #position = LOG_START;

  constructor(
    private readonly log: EventLog,
    readonly projection: Projection,
    decisions: readonly RecordedDecision[],
    private readonly signal?: AbortSignal,
  ) {
    const inOrder = decisions.toSorted((a, b) => a.revision - b.revision);
    [this.#first] = inOrder;
    this.#groupIds = new Set(decisions.map(({ groupId }) => groupId));
    this.#nextRevision = this.#first?.revision ?? 0;
    this.lastPosition = inOrder.at(-1)?.stored.at(-1)?.position ?? LOG_START;
  }

  /** Reads on, and starts again only if a rebuild has moved the checkpoint back. */
  async advanceTo(position: number): Promise<void> {
    if (!this.#first) return;
    const { stream, revision } = this.#first;
    if (position < this.#position) {
      this.tables.clear();
      this.#nextRevision = revision;
    }
    this.#position = position;
    for await (const frames of streamFrames(this.log, stream, this.#nextRevision)) {
      this.signal?.throwIfAborted();
      for (const frame of frames) {
        if (frame.last.position > position) return;
        // Its writer may yet complete it, and it must then be read from its start.
        if (frame.status === 'void') continue;
        this.#nextRevision = frame.last.revision + 1;
        for (const written of rowsOfFrame(this.projection, frame)) {
          const { table, row } = written;
          const groupId = frame.status === 'whole' ? groupOfRow(written, frame.groupId) : '';
          const owner = this.#groupIds.has(groupId) ? groupId : undefined;
          if (owner || table.writes === 'latest') this.#put(table, row, owner);
        }
      }
    }
  }

  #put(table: Table, row: Row, owner: string | undefined): void {
    const rows = this.tables.get(table) ?? new Map<string, ExpectedRow>();
    const key = rowKeyOf(table, row);
    const groupId = owner ?? rows.get(key)?.groupId;
    if (groupId) this.tables.set(table, rows.set(key, { row, groupId }));
  }
}
