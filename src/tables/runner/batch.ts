import type { Projection, TableRow } from '../../../projections/projection.js';
import { decisionIn } from '../../ledger/decisions.js';
import type { EventLog, StoredEvent } from '../../log/event-log.js';
import type { Frame } from '../../log/framing.js';
import { logFrames } from '../../log/read.js';
import { RowSet } from '../sql/row-set.js';
import type { Checkpoint } from './checkpoint.js';

/** Small pages die young, which spares the garbage collector. */
const PAGE_EVENTS = 256;

/** A few imports make more rows than thousands of trades, so memory is bounded by rows too. */
const ROWS_PER_EVENT = 3;

export function rowsOfFrame(projection: Projection, frame: Frame): TableRow[] {
  const decision = decisionIn(frame);
  return decision ? projection.rowsOf(decision) : [];
}

/** What one projection makes of the decisions that follow its checkpoint. */
export class Batch {
  readonly rows = new RowSet();
  /** The last event that `rows` cover. */
  last: StoredEvent | undefined;
  /** Why the decision after `last` could not be applied. */
  obstacle: Error | undefined;

  constructor(
    readonly projection: Projection,
    readonly from: Checkpoint,
  ) {}

  add(frame: Frame): void {
    if (this.obstacle || frame.last.position <= this.from.position) return;
    try {
      this.rows.add(rowsOfFrame(this.projection, frame));
      this.last = frame.last;
    } catch (error) {
      this.obstacle = error as Error;
    }
  }
}

/**
 * Batches that start near each other share one reading of the log, and one that is far behind holds no
 * other back. True if the log has more for any of them.
 */
export async function fillBatches(
  log: EventLog,
  batches: readonly Batch[],
  maxEvents: number,
): Promise<boolean> {
  let more = false;
  for (
    let empty = batches;
    empty.length > 0;
    empty = empty.filter((batch) => !batch.last && !batch.obstacle)
  ) {
    const end = await readInto(log, empty, maxEvents);
    if (end === 'log') break;
    more ||= end === 'full';
  }
  return more;
}

async function readInto(
  log: EventLog,
  batches: readonly Batch[],
  maxEvents: number,
): Promise<'log' | 'full' | 'obstacle'> {
  const first = batches.reduce((a, b) => (b.from.position < a.from.position ? b : a));
  const maxRows = ROWS_PER_EVENT * maxEvents;
  let events = 0;
  for await (const frames of logFrames(log, first.from.position, PAGE_EVENTS)) {
    for (const frame of frames) {
      for (const batch of batches) batch.add(frame);
      events += frame.stored.length;
      if (events >= maxEvents || batches.some(({ rows }) => rows.size >= maxRows)) return 'full';
    }
    if (first.obstacle && batches.every((batch) => batch.obstacle ?? !batch.last)) return 'obstacle';
  }
  return 'log';
}
