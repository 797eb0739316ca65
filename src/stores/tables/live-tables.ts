import { setTimeout as sleep } from 'node:timers/promises';
import type { Knex } from 'knex';
import { PROJECTIONS } from '../../../projections/index.js';
import type { Projection, ProjectionName } from '../../../projections/projection.js';
import { LedgerError } from '../../domain/errors.js';
import { checkNotRestoring } from '../../ledger/write-path/catalog-follower.js';
import { throwUnavailable } from '../../ledger/errors.js';
import { LOG_START, type EventLog } from '../log/event-log.js';
import { lastDecided } from '../log/read.js';
import type { Logger } from '../../process/logger.js';
import type { Settings } from '../../process/settings.js';
import { verifiedStanding } from './runner/progress.js';
import {
  projectionStopped,
  progressTo,
  runProjections,
  tablesBehind,
  type OnProgress,
} from './runner/run-projections.js';
import { hasStalled, statusOf, type ProjectionStatus } from './runner/status.js';
import { preciseNow, startThread, type ProjectionThread } from './runner/thread.js';
import { within } from '../../process/waiting.js';
import { createConnections } from './sql/connections.js';
import { codeOf, driverReasonOf, engineFor, whenUnlocked } from './sql/database.js';
import { checkMysqlSchema } from './sql/schema.js';
import { say } from './wording.js';

const QUERY_WAIT_MS = 3000;

/** A node is told of its own worker's steps, and must look for those of another process. */
const POLL_MS = { withWorker: 200, without: 10 };

const STALLED = say.stalled();

export interface TablesOptions {
  readonly settings: Settings;
  readonly log: EventLog;
  readonly logger: Logger;
  /** Another process projects: a query waits for it, and never runs a projection itself. */
  readonly passive?: boolean;
}

/** The tables of a running ledger, and whatever keeps them current: a worker thread, or else the caller. */
export class LiveTables {
  readonly #options;
  readonly #connections;
  readonly #closing = new AbortController();
  #thread: ProjectionThread | undefined;
  #ownRuns: Promise<unknown> = Promise.resolve();

  constructor(options: TablesOptions) {
    this.#options = options;
    this.#connections = createConnections(options.settings);
  }

  start(): Promise<void> {
    this.#closing.signal.throwIfAborted();
    const { settings, logger, log } = this.#options;
    // That stops an account which the write path holds in its cache.
    this.#thread ??= startThread(settings, logger, (damage) => log.damage?.note(damage));
    return this.#thread.started;
  }

  wake(): void {
    this.#thread?.wake();
  }

  async checkSchema(projections = PROJECTIONS): Promise<void> {
    // Opening reaches no server, but does refuse an account that has no password.
    await Promise.all(projections.map((projection) => this.#connections.writer(projection)));
    const databases = [...new Set(projections.map(({ database }) => database))];
    await Promise.all(
      databases.map(async (name) => checkMysqlSchema(await this.#connections.reader(name), name)),
    );
  }

  async catchUp(only?: ProjectionName, onProgress?: OnProgress): Promise<void> {
    const projections = PROJECTIONS.filter(({ name }) => name === (only ?? name));
    if (this.#thread) return this.#waitFor(projections, this.#closing.signal, onProgress);
    if (engineFor(this.#options.settings) === 'mysql') await this.checkSchema(projections);
    return this.#run(projections, onProgress);
  }

  status(): Promise<ProjectionStatus[]> {
    return Promise.all(PROJECTIONS.map((projection) => this.#statusOf(projection)));
  }

  /** Runs a query once its projection has applied every decision that the log holds now. */
  async read<T>(projection: Projection, query: (db: Knex) => Promise<T>): Promise<T> {
    await checkNotRestoring(this.#options.log).catch(throwUnavailable);
    if (this.#thread ?? this.#options.passive) await this.#waitBriefly(projection);
    else await this.#run([projection]);
    try {
      const db = await this.#connections.reader(projection.database);
      return await whenUnlocked(() => query(db));
    } catch (error) {
      if (error instanceof LedgerError || codeOf(error) === '') throw error;
      throw tablesBehind(projection.name, say.unreadable({ cause: driverReasonOf(error) }), error);
    }
  }

  async close(): Promise<void> {
    this.#closing.abort(new LedgerError('PROJECTION_BEHIND', say.closing()));
    await this.#thread?.stop();
    await this.#ownRuns;
    await this.#connections.close();
  }

  async #statusOf(projection: Projection): Promise<ProjectionStatus> {
    const { log, passive } = this.#options;
    const db = this.#connections.reader(projection.database);
    const status = await statusOf(log, db, projection);
    const error = status.error ?? this.#thread?.failures()[projection.name]?.reason ?? null;
    // Where each query runs the projection itself, lag is as it should be.
    if (error !== null || !status.lag || !(this.#thread ?? passive)) return { ...status, error };
    const watch = hasStalled(log, await db, projection, status.position ?? LOG_START).catch(() => false);
    return (await within(QUERY_WAIT_MS, watch)) ? { ...status, error: STALLED } : status;
  }

  /** One run at a time, since a second would only repeat the work of the first. */
  #run(projections: readonly Projection[], onProgress?: OnProgress): Promise<void> {
    const { log } = this.#options;
    const connect = (projection: Projection): Promise<Knex> => this.#connections.writer(projection);
    const { signal } = this.#closing;
    const run = this.#ownRuns.then(() => runProjections({ log, projections, connect, signal, onProgress }));
    this.#ownRuns = run.catch(() => undefined);
    return run.catch(throwUnavailable);
  }

  async #waitBriefly(projection: Projection): Promise<void> {
    const waiting = new AbortController();
    const arrival = this.#waitFor([projection], waiting.signal).then(() => true);
    const arrived = await within(QUERY_WAIT_MS, arrival);
    waiting.abort();
    if (!arrived) throw tablesBehind(projection.name, say.behind());
  }

  async #waitFor(
    projections: readonly Projection[],
    signal: AbortSignal,
    onProgress?: OnProgress,
  ): Promise<void> {
    const since = preciseNow();
    const target = (await lastDecided(this.#options.log).catch(throwUnavailable))?.position ?? LOG_START;
    for (let hurried = false; ; hurried = true) {
      signal.throwIfAborted();
      const step = this.#thread?.nextStep();
      const positions = await Promise.all(projections.map((projection) => this.#positionOf(projection)));
      onProgress?.(...progressTo(target, positions));
      const lagging = projections.filter((_, index) => (positions[index] ?? LOG_START) < target);
      const [first] = lagging;
      if (!first) return;
      // An older failure may be over: only an attempt made since the call counts.
      const failures = this.#thread?.failures() ?? {};
      if (lagging.every(({ name }) => (failures[name]?.at ?? 0) > since)) {
        throw projectionStopped(first.name, failures[first.name]);
      }
      if (!hurried) this.#thread?.hurry();
      await (step ? within(POLL_MS.withWorker, step) : sleep(POLL_MS.without));
    }
  }

  async #positionOf(projection: Projection): Promise<number> {
    try {
      const db = await this.#connections.reader(projection.database);
      return (await verifiedStanding(this.#options.log, db, projection)).progress.position;
    } catch (error) {
      throw projectionStopped(projection.name, error);
    }
  }
}
