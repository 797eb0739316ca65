import { hash, subtle } from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';
import { partitionPoint } from '../../../src/domain/sorted.js';
import { Violation } from '../checks/violation.js';

const MAX_STEPS = 200_000;

/** A dynamic import, which the TypeScript loader answers from its thread, or a call to the file system. */
const REAL_WORK = /^(MessagePort|FSReq|CloseReq)/;
const REAL_WORK_LIMIT_MS = 120_000;
const NEVER_SET = new Int32Array(new SharedArrayBuffer(4));

interface Timer {
  readonly at: number;
  readonly fire: () => void;
}

const realSetImmediate = setImmediate;
let running: Scheduler | undefined;

/** Virtual time. One timer fires at a time, and all that it sets off comes to rest before the next. */
export class Scheduler {
  now = 0;
  /** The next to fire comes last. */
  readonly #timers: Timer[] = [];
  #ending: { error?: unknown } | undefined;

  after(milliseconds: number, fire: () => void) {
    const timer = { at: this.now + milliseconds, fire };
    const place = partitionPoint(this.#timers, ({ at }) => at > timer.at);
    this.#timers.splice(place, 0, timer);
    return timer;
  }

  cancel(timer: unknown) {
    const place = this.#timers.indexOf(timer as Timer);
    if (place >= 0) this.#timers.splice(place, 1);
    return place >= 0;
  }

  sleep(milliseconds = 0) {
    return new Promise<void>((resolve) => this.after(milliseconds, resolve));
  }

  /** Ends the run, from a place where the ledger would catch a throw. */
  fail(error: unknown) {
    this.#ending ??= { error };
  }

  /** While this runs, every timer in the process is one of this scheduler's. */
  async run(scenario: () => Promise<void>) {
    const failUnhandled = (error: unknown) =>
      this.fail(new Violation('no crash', `unhandled: ${error}`, error));
    takeOverTimers(this);
    process.on('unhandledRejection', failUnhandled);
    try {
      scenario().then(
        () => (this.#ending ??= {}),
        (error) => this.fail(error),
      );
      for (let step = 0; await comeToRest(), !this.#ending; step++) {
        const timer = this.#timers.pop();
        if (!timer || step > MAX_STEPS) throw new Violation('progress', 'some call never ends');
        this.now = timer.at;
        timer.fire();
      }
    } finally {
      process.off('unhandledRejection', failUnhandled);
      running = undefined;
    }
    if ('error' in this.#ending) throw this.#ending.error;
  }
}

async function comeToRest() {
  const deadline = Date.now() + REAL_WORK_LIMIT_MS;
  while (Date.now() < deadline) {
    await new Promise((resolve) => realSetImmediate(resolve));
    if (!process.getActiveResourcesInfo().some((resource) => REAL_WORK.test(resource))) return;
    // Leaves the core to the other thread, for less than the shortest timer would.
    Atomics.wait(NEVER_SET, 0, 0, 0.1);
  }
  throw new Error('A thread or a file operation outside the simulation never ends.');
}

let timersAreOurs = false;

/** The projection runner, knex and its pool call the platform's timers themselves. */
function takeOverTimers(scheduler: Scheduler) {
  running = scheduler;
  if (timersAreOurs) return;
  timersAreOurs = true;
  divert(timers, 'setTimeout', (on, milliseconds) => on.sleep(milliseconds));
  divert(timers, 'setImmediate', (on) => on.sleep());
  divert(globalThis, 'setTimeout', (on, fire, ms = 0, ...values) => on.after(ms, () => fire(...values)));
  divert(globalThis, 'setImmediate', (on, fire, ...values) => on.after(0, () => fire(...values)));
  divert(globalThis, 'clearTimeout', (on, timer) => on.cancel(timer));
  // What repeats only looks after MySQL's idle connections.
  divert(globalThis, 'setInterval', () => ({ unref: () => undefined }));
  divert(performance, 'now', (on) => on.now);
  // An import hashes its file in the thread pool, which keeps a time of its own.
  divert(subtle, 'digest', (on, algorithm, bytes) => on.sleep().then(() => hash(algorithm, bytes, 'buffer')));
  syncBuiltinESMExports();
}

function divert(owner: any, name: string, virtual: (on: Scheduler, ...values: any[]) => unknown) {
  const real = owner[name].bind(owner);
  owner[name] = (...values: unknown[]) => (running ? virtual(running, ...values) : real(...values));
}
