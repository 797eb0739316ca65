import type { Projection, TableRow } from '../../../../projections/projection.js';
import { LedgerError } from '../../../domain/errors.js';
import type { LedgerDecision } from '../../../domain/recognise.js';
import { RESTORE_STREAM } from '../../../domain/streams.js';
import { decisionIn } from '../../../ledger/decisions.js';
import { reasonOf } from '../../../messages/failure.js';
import type { Message } from '../../../messages/message.js';
import type { EventLog, StoredEvent } from '../../log/event-log.js';
import type { Frame } from '../../log/framing.js';
import { logFrames } from '../../log/read.js';
import { RowSet } from '../sql/row-set.js';
import { Counter } from '../tallies/counter.js';
import { say } from '../wording.js';
import { checkpointAt } from './checkpoint.js';
import { MAX_FOREIGN_STREAMS, type Progress, type Standing } from './progress.js';

/** Small pages die young, which spares the garbage collector. */
const PAGE_EVENTS = 256;

/** A few imports make more rows than thousands of trades, so memory is bounded by rows too. */
const ROWS_PER_EVENT = 3;

/** The list is stored with every batch. */
const MAX_DAMAGED_STREAMS = 1000;

export function rowsOfFrame(projection: Projection, frame: Frame): TableRow[] {
  const decision = decisionIn(frame);
  return decision ? projection.rowsOf(decision) : [];
}

/** What one projection makes of the decisions that it has yet to read. */
export class Batch {
  readonly rows = new RowSet();
  readonly counter;
  /** Of the last event read. */
  position;
  /** Why nothing after `position` could be read. */
  obstacle: Error | undefined;
  readonly #damaged;
  readonly #foreign;
  /** The last event applied, if it is beyond the checkpoint. */
  #applied: StoredEvent | undefined;
  #passed: Progress['passed'];

  constructor(
    readonly projection: Projection,
    readonly from: Standing,
  ) {
    this.counter = new Counter(projection);
    this.position = from.progress.position;
    this.#damaged = new Map(from.progress.damaged.map((damage) => [damage.stream, damage]));
    this.#foreign = new Set(from.progress.foreign);
  }

  get hasRead(): boolean {
    return this.position !== this.from.progress.position;
  }

  /** `decisionOf` gives the frame's decision, which all batches share, or throws. */
  add(frame: Frame, decisionOf: () => LedgerDecision | undefined): void {
    const { last } = frame;
    if (this.obstacle || last.position <= this.position) return;
    const isNew = last.position > this.from.checkpoint.position;
    const isApplied = this.#apply(frame, decisionOf, isNew);
    if (this.obstacle as Error | undefined) return;
    // A checkpoint is a witness of the history, so it rests only on a sound event, and on no mark of a restore.
    // Nor does it rest on a void one, which an export leaves out if it is the last.
    const isWitness = isApplied && frame.status === 'whole' && frame.stream !== RESTORE_STREAM;
    if (isNew && isWitness) this.#applied = last;
    // Other streams' events may lie between a decision's last two.
    const after = Math.max(frame.stored.at(-2)?.position ?? this.position, this.position);
    this.#passed = isNew && !isWitness ? { id: last.id, after } : undefined;
    this.position = last.position;
  }

  /** Where the projection stands once the batch is stored. */
  reached(): Pick<Standing, 'checkpoint' | 'progress'> {
    const { progress } = this.from;
    const checkpoint = this.#applied ? checkpointAt(this.#applied) : this.from.checkpoint;
    return {
      checkpoint,
      progress: {
        version: progress.version,
        checkpoint: checkpoint.position,
        position: this.position,
        rewriting: this.position < checkpoint.position ? progress.rewriting : [],
        passed: this.#passed,
        damaged: [...this.#damaged.values()],
        foreign: [...this.#foreign],
        ...this.counter.addedTo(progress),
      },
    };
  }

  #apply(frame: Frame, decisionOf: () => LedgerDecision | undefined, isNew: boolean): boolean {
    if (frame.status === 'foreign') {
      if (this.#foreign.size < MAX_FOREIGN_STREAMS) this.#foreign.add(frame.stream);
      return false;
    }
    if (this.#damaged.has(frame.stream)) return false;
    if (frame.status === 'unreadable') return this.#setAside(frame, frame.last.revision, frame.problem);
    try {
      const decision = decisionOf();
      if (!decision) return true;
      const rows = this.projection.rowsOf(decision);
      const { rewriting } = this.from.progress;
      this.counter.add(decision, rows);
      this.rows.add(isNew ? rows : rows.filter(({ table }) => rewriting.includes(table.name)));
      return true;
    } catch (error) {
      return this.#setAside(frame, frame.revision, problemOf(frame, error));
    }
  }

  #setAside({ stream, last }: Frame, revision: number, problem: Message): false {
    if (this.#damaged.size < MAX_DAMAGED_STREAMS) {
      this.#damaged.set(stream, { stream, revision, problem, position: last.position });
    } else {
      const message = say.tooMuchDamage({ limit: MAX_DAMAGED_STREAMS });
      this.obstacle = new LedgerError('STREAM_UNREADABLE', message);
    }
    return false;
  }
}

/** For a decision that is unaltered, and still gave no rows. */
function problemOf({ stored }: Frame, error: unknown): Message {
  if (!(error instanceof LedgerError)) return say.unprojectable({ cause: reasonOf(error) });
  const types = [...new Set(stored.map(({ type }) => type))].join(', ');
  return say.unknownDecision({ types });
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
  let empty = batches;
  while (empty.length > 0) {
    const end = await readInto(log, empty, maxEvents);
    if (end === 'log') break;
    more ||= end === 'full';
    empty = empty.filter((batch) => !batch.hasRead && !batch.obstacle);
  }
  return more;
}

async function readInto(
  log: EventLog,
  batches: readonly Batch[],
  maxEvents: number,
): Promise<'log' | 'full' | 'obstacle'> {
  const first = batches.reduce((a, b) => (b.position < a.position ? b : a));
  const maxRows = ROWS_PER_EVENT * maxEvents;
  let events = 0;
  for await (const frames of logFrames(log, first.position, PAGE_EVENTS)) {
    for (const frame of frames) {
      let decision: LedgerDecision | undefined;
      const decisionOf = (): typeof decision => (decision ??= decisionIn(frame));
      for (const batch of batches) batch.add(frame, decisionOf);
      events += frame.stored.length;
      if (events >= maxEvents || batches.some(({ rows }) => rows.size >= maxRows)) return 'full';
    }
    if (first.obstacle && batches.every((batch) => batch.obstacle ?? !batch.hasRead)) return 'obstacle';
  }
  return 'log';
}
