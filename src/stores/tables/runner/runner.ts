import { setImmediate as yieldToTimers } from 'node:timers/promises';
import type { Knex } from 'knex';
import type { Projection } from '../../../../projections/projection.js';
import { packed } from '../../../messages/packed.js';
import type { Damage } from '../../log/damage.js';
import { LOG_START, type EventLog } from '../../log/event-log.js';
import { driverReasonOf, inTransaction, isLocked } from '../sql/database.js';
import { writeRows } from '../sql/write-rows.js';
import { Batch, fillBatches } from './batch.js';
import { moveOn, noteFailure, verifiedStanding, type Standing } from './progress.js';
import { within } from '../../../process/waiting.js';

/** Each commit writes out every index page that it touched, so large batches are much cheaper. */
const BATCH_EVENTS = 32_768;

/** How long the other projections wait for one whose database is slow. */
const PATIENCE_MS = 1500;
const RETRY_MS = 1000;

export interface RunnerOptions {
  readonly log: EventLog;
  readonly projections: readonly Projection[];
  /** The migrated database that a projection writes to. Asked again for every batch. */
  readonly connect: (projection: Projection) => Knex | Promise<Knex>;
  readonly batchEvents?: number;
  /** Ends waits for locks. */
  readonly signal?: AbortSignal;
}

/** One projection's progress, as this runner last saw it. */
export interface Follower {
  readonly projection: Projection;
  position: number;
  /** The streams that it has set aside, whichever runner met the damage. */
  damaged: readonly Damage[];
  /** Lasts until an attempt succeeds. `at` is on the clock of `performance.now()`. */
  failure?: { readonly error: unknown; readonly at: number };
  /** A verified standing from which no batch has been made yet. */
  start?: Standing;
  work?: Promise<void>;
}

interface Runner {
  readonly followers: readonly Readonly<Follower>[];
  /** Gives each projection one batch, and never rejects. `more`: the log holds more already. */
  step(): Promise<'more' | 'current' | 'idle'>;
  /** Waits for the work that a step left running. */
  settled(): Promise<void>;
}

/** Any number of runners may work on the same tables. */
export function createRunner(options: RunnerOptions): Runner {
  const { log, projections, connect, batchEvents = BATCH_EVENTS, signal } = options;
  const followers = projections.map((projection): Follower => ({
    projection,
    position: LOG_START,
    damaged: [],
  }));

  async function locate(follower: Follower): Promise<void> {
    follower.start = await verifiedStanding(log, await connect(follower.projection), follower.projection);
    follower.position = follower.start.progress.position;
    follower.damaged = follower.start.progress.damaged;
  }

  async function commit(follower: Follower, batch: Batch): Promise<void> {
    if (batch.hasRead && (await store(await connect(batch.projection), batch, signal))) {
      follower.position = batch.position;
    }
    if (batch.obstacle) throw batch.obstacle;
    follower.failure = undefined;
  }

  async function step(): ReturnType<Runner['step']> {
    await yieldToTimers();
    const due = followers.filter(isDue).filter(({ start }) => !start);
    await within(PATIENCE_MS, Promise.all(due.map((follower) => attempt(follower, locate(follower)))));

    const batches = new Map<Follower, Batch>();
    for (const follower of followers) {
      if (!follower.start || follower.work) continue;
      batches.set(follower, new Batch(follower.projection, follower.start));
      follower.start = undefined;
    }
    const more = await fillBatches(log, [...batches.values()], batchEvents).catch((error: Error) => {
      for (const batch of batches.values()) batch.obstacle ??= error;
      return false;
    });

    const commits = [...batches].map(([follower, batch]) => attempt(follower, commit(follower, batch)));
    await within(PATIENCE_MS, Promise.all(commits));
    if (more) return 'more';
    return [...batches.values()].some(({ hasRead }) => hasRead) ? 'current' : 'idle';
  }

  return {
    followers,
    step,
    async settled() {
      for (const { work } of followers) await work;
    },
  };
}

/** False if another runner was first. */
async function store(db: Knex, batch: Batch, signal?: AbortSignal): Promise<boolean> {
  const { projection, from, rows, counter } = batch;
  const write = async (trx: Knex.Transaction): Promise<boolean> => {
    if (!(await moveOn(trx, projection, from, batch.reached()))) return false;
    await writeRows(trx, rows);
    await counter.store(trx, from.progress.position === LOG_START);
    return true;
  };
  try {
    return await inTransaction(db, write, signal);
  } catch (error) {
    // A database that cannot take even this fails the trial write of `status` too.
    if (!isLocked(error))
      await noteFailure(db, projection, from, packed(driverReasonOf(error))).catch(() => undefined);
    throw error;
  }
}

function isDue({ work, failure }: Follower): boolean {
  return !work && (!failure || performance.now() > failure.at + RETRY_MS);
}

/** A follower sits out every step until its work has ended. */
function attempt(follower: Follower, work: Promise<void>): Promise<void> {
  follower.work = work
    .catch((error: unknown) => void (follower.failure = { error, at: performance.now() }))
    .finally(() => (follower.work = undefined));
  return follower.work;
}
