import { setMaxListeners } from 'node:events';
import { Semaphore } from 'async-mutex';
import { LedgerError } from '../../domain/errors.js';
import type { EventLog } from '../../stores/log/event-log.js';
import { abortably, type Control, type Job, type Stores } from './job.js';
import { runInThread } from './thread.js';
import { say } from './wording.js';

/** Work on fewer events is over before a thread would have started. */
const FEW_EVENTS = 4096;

/** Each thread has a heap of its own, so further jobs wait their turn. */
const MOST_THREADS = 4;

/** EventStoreDB's positions count bytes. */
const BYTES_PER_EVENT = 1000;

interface RunOptions extends Control {
  /** About how many events the job reads. By default, all that the log holds. */
  readonly events?: number;
}

/** Keeps long work off the thread that answers requests. */
export interface Background {
  /** False for a log that was handed in, which no other thread can open. */
  readonly hasThreads: boolean;
  /** Whether long work runs on threads of its own. */
  readonly isApart: boolean;
  run<Input, Output>(
    job: Job<Input, Output>,
    stores: Stores,
    input: Input,
    options?: RunOptions,
  ): Promise<Output>;
  /** Ends the threads, whose callers are refused. A rebuild that has read the log first puts its tables in place. */
  close(): Promise<void>;
}

/** A ledger that does not serve, such as a command's, has nobody to keep waiting, and does the work itself. */
export function createBackground(hasThreads: boolean, isServing: boolean): Background {
  const closing = new AbortController();
  const threads = new Semaphore(MOST_THREADS);
  setMaxListeners(0, closing.signal);
  const isApart = hasThreads && isServing;
  return {
    hasThreads,
    isApart,
    async run(job, stores, input, { events, onProgress, signal } = {}) {
      signal?.throwIfAborted();
      if (!isApart || (events ?? (await eventsIn(stores.log))) <= FEW_EVENTS)
        return job.run(stores, input, { ...abortably({ onProgress, signal }), signal });
      const either = AbortSignal.any(signal ? [signal, closing.signal] : [closing.signal]);
      return threads.runExclusive(() =>
        runInThread(job, stores, input, { onProgress, signal: either, givesWay: true }),
      );
    },
    async close() {
      closing.abort(new LedgerError('LEDGER_UNAVAILABLE', say.closing()));
      await threads.waitForUnlock(MOST_THREADS);
    },
  };
}

/** An estimate, which costs one read. */
export async function eventsIn(log: EventLog): Promise<number> {
  const position = (await log.head())?.position ?? 0;
  return log.kind === 'embedded' ? position : position / BYTES_PER_EVENT;
}
