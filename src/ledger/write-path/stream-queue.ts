import type { Catalog } from '../../domain/catalog/catalog.js';
import type { Decision } from '../../domain/decision.js';
import { LedgerError } from '../../domain/errors.js';
import { append, resend, type SettledOutcome, type Sleep } from '../../stores/log/append.js';
import type { EventBody } from '../../stores/log/envelope.js';
import { LogUnavailableError, NO_STREAM, type EventLog } from '../../stores/log/event-log.js';
import { PageLostError } from '../snapshots/pages.js';
import { MAX_LOSSES, type Snapshots } from '../snapshots/snapshots.js';
import { say } from '../wording.js';
import { decideBatch, type Batch, type Job } from './batch.js';
import { Aggregate } from './aggregate.js';

const MAX_BATCH_JOBS = 256;
const MAX_CONFLICTS = 30;
const MAX_JITTER_MS = 50;

/** The parts of the outside world that the write path touches, so that a simulation can supply its own. */
export interface Runtime {
  readonly now: () => number;
  readonly sleep: Sleep;
  readonly random: () => number;
}

export interface QueueDependencies<Event> extends Runtime {
  readonly log: EventLog;
  readonly catalog: () => Promise<Catalog>;
  readonly snapshots?: Snapshots | undefined;
  /** Called once a decision is durable. It must not throw. */
  readonly onStored: (decision: Decision<Event>) => void;
}

export interface WaitingJob<State, Event> extends Job<State, Event> {
  readonly resolve: (value: unknown) => void;
  readonly reject: (error: unknown) => void;
}

/** The jobs of one stream. No job is answered before the events that its answer rests on are durable. */
export class StreamQueue<State, Event extends EventBody> {
  readonly waiting: WaitingJob<State, Event>[] = [];
  /** An append whose outcome is unknown. Nothing more is decided on this stream until it is known. */
  inDoubt: Batch<Event> | undefined;

  constructor(
    public aggregate: Aggregate<State, Event>,
    private readonly dependencies: QueueDependencies<Event>,
  ) {}

  /** Answers the first waiting jobs, with one batch. Never rejects. */
  async runBatch(): Promise<void> {
    const jobs = this.waiting.splice(0, MAX_BATCH_JOBS);
    try {
      if (this.inDoubt) await this.#resolveDoubt(this.inDoubt);
      if (jobs.length > 0) await this.#commit(jobs);
      this.waiting.unshift(...jobs);
      this.aggregate.saveIfDue();
    } catch (error) {
      // Any other failure may have left the state half applied.
      if (!(error instanceof LogUnavailableError || error instanceof LedgerError)) this.#forget();
      for (const job of jobs) job.reject(this.#isInDoubt(job) ? outcomeUnknown(job.groupId) : error);
    }
  }

  /** Takes each job out of `jobs` as it answers it. */
  async #commit(jobs: WaitingJob<State, Event>[]): Promise<void> {
    const { log, sleep, random } = this.dependencies;
    for (let conflicts = 0; conflicts <= MAX_CONFLICTS; conflicts++) {
      if (conflicts > 1) {
        await sleep(random() * Math.min(MAX_JITTER_MS, 2 ** conflicts / 4));
        if (!(await this.aggregate.isInLog(log))) this.#forget();
      }
      if (this.aggregate.mustStartAgain(log)) this.#forget();
      const { head, stream } = this.aggregate;
      const mayBeStale = conflicts > 0 || head.revision === NO_STREAM || log.damage?.has(stream) === true;
      const batch = await this.#decide(jobs, mayBeStale);
      const outcome: SettledOutcome =
        batch.events.length === 0 ? { status: 'stored' } : await append(log, batch, sleep);
      if (outcome.status === 'stored') {
        this.aggregate.advance(batch.head, batch.events);
        return this.#answer(jobs, batch, batch.events.length);
      }
      batch.undo.rollBack();
      if (outcome.status === 'torn') this.#answer(jobs, batch, outcome.storedEvents);
      if (outcome.status === 'unknown') this.inDoubt = batch;
      if ('cause' in outcome) throw new LogUnavailableError(outcome.cause);
    }
    throw new LedgerError('LOT_CONFLICT', say.conflict());
  }

  /** A batch that met a lost page is void, and so is the state that it has changed. */
  async #decide(jobs: readonly Job<State, Event>[], mayBeStale: boolean): Promise<Batch<Event>> {
    const { log, catalog } = this.dependencies;
    for (let losses = 0; ;) {
      try {
        // The stream first and the catalog second, so that the catalog knows every fund that the stream names.
        if (mayBeStale) await this.aggregate.catchUp(log);
        const batch = this.#decideOnWholePages(jobs, await catalog());
        // An append proves that the cache was current. Answers without one need a look at the stream.
        if (batch.events.length > 0 || mayBeStale || !(await this.aggregate.catchUp(log))) return batch;
        return this.#decideOnWholePages(jobs, await catalog());
      } catch (error) {
        if (!(error instanceof PageLostError)) throw error;
        this.#forget(++losses);
        if (losses > MAX_LOSSES) throw error;
        mayBeStale = true;
      }
    }
  }

  /** The rules catch errors, and would record this one as a refusal or a failed risk check. So losses are counted. */
  #decideOnWholePages(jobs: readonly Job<State, Event>[], catalog: Catalog): Batch<Event> {
    const { snapshots, now } = this.dependencies;
    const lostBefore = snapshots?.lostPages;
    const batch = decideBatch(this.aggregate, jobs, catalog, now());
    if (snapshots?.lostPages !== lostBefore) throw new PageLostError();
    return batch;
  }

  #answer(jobs: WaitingJob<State, Event>[], batch: Batch<Event>, storedEvents: number): void {
    const verdicts = this.#reportStored(batch, storedEvents);
    jobs.splice(0, verdicts.length).forEach((job, index) => {
      const verdict = verdicts[index];
      if (verdict?.refusal) job.reject(verdict.refusal.error);
      else job.resolve(verdict?.value);
    });
  }

  #reportStored(batch: Batch<Event>, storedEvents: number): Batch<Event>['verdicts'] {
    const standing = batch.verdicts.filter(({ endsAt }) => endsAt <= storedEvents);
    for (const { decision } of standing) if (decision) this.dependencies.onStored(decision);
    return standing;
  }

  async #resolveDoubt(batch: Batch<Event>): Promise<void> {
    const outcome = await resend(this.dependencies.log, batch);
    if ('cause' in outcome) throw new LogUnavailableError(outcome.cause);
    this.inDoubt = undefined;
    if (outcome.status === 'stored') this.#reportStored(batch, batch.events.length);
    if (outcome.status === 'torn') this.#reportStored(batch, outcome.storedEvents);
  }

  #isInDoubt({ groupId }: Job<State, Event>): boolean {
    return this.inDoubt?.verdicts.some(({ decision }) => decision?.groupId === groupId) ?? false;
  }

  #forget(losses = 0): void {
    const { model, subject } = this.aggregate;
    const snapshots = model.isSavedByWriter ? this.dependencies.snapshots?.after(losses) : undefined;
    this.aggregate = new Aggregate(model, subject, { snapshots });
  }
}

function outcomeUnknown(groupId: string): LedgerError {
  return new LedgerError('OUTCOME_UNKNOWN', say.outcomeUnknown(), { group_id: groupId });
}
