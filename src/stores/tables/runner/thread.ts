import type { Worker } from 'node:worker_threads';
import { PROJECTIONS } from '../../../../projections/index.js';
import type { ProjectionName } from '../../../../projections/projection.js';
import { reasonOf } from '../../../messages/failure.js';
import type { Message } from '../../../messages/message.js';
import { render } from '../../../messages/render.js';
import type { Damage } from '../../log/damage.js';
import type { Logger } from '../../../process/logger.js';
import type { Settings } from '../../../process/settings.js';
import { askToStop, startWorker } from '../../../process/worker.js';
import { say } from '../wording.js';

/** `wake`: the log has grown. `hurry`: someone is waiting for the tables. `askToStop` sends `stop`. */
export type Signal = 'wake' | 'hurry' | 'stop';

/** The projections that are failing. `at` is `preciseNow()` of the latest attempt. */
type Failures = Partial<Record<ProjectionName, { readonly reason: Message; readonly at: number }>>;

export interface Report {
  readonly failures: Failures;
  /** The streams that were set aside since the last report. */
  readonly damaged: readonly Damage[];
}

const RESTART_MS = 1000;
const STOP_WAIT_MS = 5000;

/** A batch's rows live until its commit. A roomy young generation lets most of them die there. */
const LIMITS = { maxYoungGenerationSizeMb: 96 };

export interface ProjectionThread {
  /** Resolves once the worker is running, or has failed for the first time. */
  readonly started: Promise<void>;
  failures(): Failures;
  /** Resolves when the worker has next ended a step. */
  nextStep(): Promise<void>;
  wake(): void;
  hurry(): void;
  stop(): Promise<void>;
}

/** Comparable between threads, and unmoved by changes of the system clock. */
export function preciseNow(): number {
  return performance.timeOrigin + performance.now();
}

/** Keeps one worker thread projecting, and starts another if it dies. */
export function startThread(
  settings: Settings,
  logger: Logger,
  onDamage: (damage: Damage) => void,
): ProjectionThread {
  let failures: Failures = {};
  let woken = false;
  let stopped = false;
  let restart: NodeJS.Timeout | undefined;
  let onStarted: () => void;
  const started = new Promise<void>((resolve) => (onStarted = resolve));
  let onStep: () => void;
  const newStep = (): Promise<void> => new Promise((resolve) => (onStep = resolve));
  let step = newStep();
  let { worker, exited } = spawn();

  function receive(report: Report): void {
    for (const { name } of PROJECTIONS) {
      const [error, before] = [report.failures[name], failures[name]].map(
        (each) => each && render(each.reason),
      );
      if (error === before || stopped) continue;
      if (error === undefined) logger.info({ projection: name }, 'projection resumed');
      else logger.error({ projection: name, error }, 'projection stopped');
    }
    failures = report.failures;
    for (const { stream, revision, problem } of report.damaged) {
      logger.error({ stream, revision, problem: render(problem) }, 'stream set aside');
      onDamage({ stream, revision, problem });
    }
    woken = false;
    onStarted();
    onStep();
    step = newStep();
  }

  function spawn(): { worker: Worker; exited: Promise<true> } {
    const next = startWorker('worker', import.meta.url, { workerData: { settings }, resourceLimits: LIMITS });
    next.on('message', receive);
    next.on('error', (error) => {
      const failure = { reason: say.threadDied({ cause: reasonOf(error) }), at: preciseNow() };
      receive({ failures: Object.fromEntries(PROJECTIONS.map(({ name }) => [name, failure])), damaged: [] });
    });
    next.on('exit', () => {
      onStarted();
      if (!stopped) restart = setTimeout(() => ({ worker, exited } = spawn()), RESTART_MS);
    });
    return { worker: next, exited: new Promise((resolve) => next.once('exit', () => resolve(true))) };
  }

  const send = (signal: Signal): void => worker.postMessage(signal);

  return {
    started,
    failures: () => failures,
    nextStep: () => step,
    wake() {
      // One message a step is enough, however many appends there are.
      if (!woken) send('wake');
      woken = true;
    },
    hurry: () => send('hurry'),
    async stop() {
      stopped = true;
      clearTimeout(restart);
      askToStop(worker, STOP_WAIT_MS);
      await exited;
    },
  };
}
