import { Failure } from '../../messages/failure.js';
import type { EventBody } from '../../stores/log/envelope.js';
import { LogUnavailableError } from '../../stores/log/event-log.js';
import { busy, unavailable } from '../errors.js';
import { say } from '../wording.js';
import type { Job } from './batch.js';
import type { StreamModel } from './models.js';
import { StateCache } from './state-cache.js';
import { Aggregate } from './aggregate.js';
import { StreamQueue, type QueueDependencies } from './stream-queue.js';
import { createTurns } from './turns.js';

/** About a second of work. A longer queue would only add to every caller's wait. */
export const MAX_WAITING_JOBS = 10_000;

const DOUBT_RETRY_MS = 250;

/** The longest that a process which stops spends on snapshots, so that the next start has no events to fold. */
const LAST_SAVES_MS = 3000;

/**
 * V8 leaves a busy Map's outgrown tables chained to each other, with their entries, until its next full collection.
 * The slot is therefore emptied too, or every state would reach the old generation. A sweep of accounts is a sixth faster so.
 */
interface Slot<State, Event extends EventBody> {
  queue: StreamQueue<State, Event> | undefined;
}

/** The one write path: a queue for each stream of a kind that has work, and a cache of the others' states. */
export class StreamWriter<State, Event extends EventBody> {
  /** Kept apart from the cache, which therefore cannot drop a stream with work queued. */
  readonly #queues = new Map<string, Slot<State, Event>>();
  readonly #idle: StateCache<State, Event>;
  readonly #nextTurn = createTurns();
  /** Bulk work has a line of its own. Its head joins the other line, behind the jobs that it last let in. */
  readonly #nextBulkTurn = createTurns(() => Promise.resolve().then(() => this.#nextTurn([])));
  #waitingJobs = 0;
  #waitingInBulk = 0;
  #closing: { readonly done: Promise<void>; readonly finish: () => void } | undefined;

  constructor(
    private readonly model: StreamModel<State, Event>,
    private readonly dependencies: QueueDependencies<Event>,
    /** Where to start on a stream that is not cached. */
    private readonly firstAggregate = (subject: string): Aggregate<State, Event> =>
      new Aggregate(model, subject, { snapshots: model.isSavedByWriter && dependencies.snapshots }),
  ) {
    this.#idle = new StateCache(model);
  }

  get waitingJobs(): number {
    return this.#waitingJobs + this.#waitingInBulk;
  }

  submit<Value>(subject: string, { groupId, caller, run }: Job<State, Event, Value>): Promise<Value> {
    if (this.#closing)
      return Promise.reject(unavailable(new LogUnavailableError(new Failure(say.shuttingDown()))));
    if (this.waitingJobs >= MAX_WAITING_JOBS) return Promise.reject(busy());
    this.#waitingJobs++;
    return new Promise((resolve, reject) => {
      this.#queueOf(subject).waiting.push({
        groupId,
        caller,
        run,
        resolve: (value) => {
          this.#waitingJobs--;
          resolve(value as Value);
        },
        reject: (error) => {
          this.#waitingJobs--;
          reject(unavailable(error));
        },
      });
    });
  }

  /** Calls `start`, which submits the jobs, once the queue has room. No lone request then waits for a backlog. */
  async inBulkTurn<Value>(jobs: readonly unknown[], start: () => Promise<Value>): Promise<Value> {
    this.#waitingInBulk += jobs.length;
    await this.#nextBulkTurn(jobs);
    this.#waitingInBulk -= jobs.length;
    return start();
  }

  letGo(subject: string): void {
    this.#idle.dropIfShort(subject);
  }

  forget(subject: string): void {
    this.#idle.take(subject);
  }

  /** Refuses new jobs, and finishes those that were accepted. */
  async close(): Promise<void> {
    if (this.#waitingInBulk > 0) await this.#nextBulkTurn([]);
    if (!this.#closing) {
      let finish = (): void => undefined;
      this.#closing = { done: new Promise((resolve) => (finish = resolve)), finish: () => finish() };
      if (this.#queues.size === 0) finish();
    }
    await this.#closing.done;
    const deadline = performance.now() + LAST_SAVES_MS;
    for (const aggregate of this.#idle.newestFirst())
      if (aggregate.saveIfDue(true) && performance.now() > deadline) return;
  }

  #queueOf(subject: string): StreamQueue<State, Event> {
    let queue = this.#queues.get(subject)?.queue;
    if (!queue) {
      const cached = this.#idle.take(subject);
      queue = new StreamQueue(cached ?? this.firstAggregate(subject), this.dependencies);
      void this.#drain(subject, queue, cached !== undefined);
    }
    return queue;
  }

  async #drain(subject: string, queue: StreamQueue<State, Event>, wasCached: boolean): Promise<void> {
    const slot: Slot<State, Event> = { queue };
    this.#queues.set(subject, slot);
    do {
      if (queue.inDoubt && queue.waiting.length === 0) await this.dependencies.sleep(DOUBT_RETRY_MS);
      await this.#nextTurn(queue.waiting);
      await queue.runBatch();
    } while (queue.waiting.length > 0 || (queue.inDoubt && !this.#closing));
    slot.queue = undefined;
    this.#queues.delete(subject);
    this.#idle.offer(queue.aggregate, wasCached);
    if (this.#queues.size === 0) this.#closing?.finish();
  }
}
