import { setTimeout as sleep } from 'node:timers/promises';
import {
  isTooLarge,
  LogStoppedError,
  LogUnavailableError,
  type Append,
  type AppendOutcome,
  type EventLog,
} from '../event-log.js';
import { codeOf } from './driver.js';
import { openEventTable } from './event-table.js';
import { tryWriting } from './trial-write.js';
import { say } from './wording.js';

const LOCK_WAIT_MS = 10_000;

/** Far longer than a commit takes, and short enough for a load balancer's probe. */
const TRIAL_WAIT_MS = 1500;
/** Anyone may ask whether the log is ready, so one trial answers for this long. */
const TRIAL_HOLDS_MS = 1000;

const END = 2 ** 52;

/** Failures that come before the commit record is complete. After any other, it may be on disk. */
const NOTHING_STORED = /^SQLITE_(BUSY|FULL|READONLY|CANTOPEN|CONSTRAINT|TOOBIG|IOERR_WRITE)/;

interface WaitingAppend extends Append {
  readonly settle: (outcome: AppendOutcome) => void;
}

/** The log in one SQLite file, which several processes may share. */
export async function openEmbeddedLog(file: string): Promise<EventLog> {
  const table = await whenUnlocked(() => openEventTable(file));
  let waiting: WaitingAppend[] = [];
  let committed = Promise.resolve();
  let closed = false;
  let filesAreChecked = false;
  let trial: Promise<void> | undefined;

  async function commitWaiting(): Promise<void> {
    // Lets every account that is deciding in this turn of the event loop join the one transaction.
    await new Promise((resolve) => process.nextTick(resolve));
    const batch = waiting;
    waiting = [];
    let isCommitted = false;
    try {
      const positions = await whenUnlocked(() => {
        table.checkFiles();
        const outcomes = table.commit(batch);
        isCommitted = true;
        // A commit to a file that has just been deleted succeeds too.
        table.checkFiles();
        return outcomes;
      });
      batch.forEach(({ settle }, index) => {
        const position = positions[index];
        settle(position === undefined ? { status: 'conflict' } : { status: 'stored', position });
      });
    } catch (error) {
      const storedNothing = error instanceof LogStoppedError || NOTHING_STORED.test(codeOf(error));
      const status = storedNothing && !isCommitted ? 'refused' : 'unknown';
      const cause = explained(error);
      trial = undefined;
      for (const { settle } of batch) settle({ status, cause });
    }
  }

  /** The reads of one turn share a look at the files. */
  function checkFilesOnce(): void {
    if (filesAreChecked) return;
    table.checkFiles();
    filesAreChecked = true;
    process.nextTick(() => (filesAreChecked = false));
  }

  function read<T>(query: () => T): Promise<T> {
    return whenUnlocked(() => (checkFilesOnce(), query())).catch(unavailable);
  }

  async function runTrial(): Promise<void> {
    try {
      const before = await read(() => table.head(END)?.position);
      await whenUnlocked(() => {
        table.checkFiles();
        // Others' commits may keep the lock busy, but they show as well as a trial that the log can be written.
        if (table.head(END)?.position === before) tryWriting(file);
      }, TRIAL_WAIT_MS).catch(unavailable);
    } finally {
      setTimeout(() => (trial = undefined), TRIAL_HOLDS_MS).unref();
    }
  }

  return {
    kind: 'embedded',
    append: (stream, expectedRevision, events) =>
      new Promise((settle) => {
        const refuse = (reason: string): void => settle({ status: 'refused', cause: new Error(reason) });
        if (closed) refuse('The log is closed.');
        else if (isTooLarge(events)) refuse('The append is larger than 1 MiB.');
        else if (waiting.push({ stream, expectedRevision, events, settle }) === 1) {
          committed = committed.then(commitWaiting);
        }
      }),
    readStream: (stream, fromRevision, limit) => read(() => table.readStream(stream, fromRevision, limit)),
    readAll: (afterPosition, limit) => read(() => table.readAll(afterPosition, limit)),
    head: (beforePosition = END) => read(() => table.head(beforePosition)),
    checkWritable: () => (trial ??= runTrial()),
    async close() {
      closed = true;
      await committed;
      table.close();
    },
  };
}

/** Waits for another process's lock without blocking the event loop, as SQLite's own waiting would. */
async function whenUnlocked<T>(action: () => T, waitMs = LOCK_WAIT_MS): Promise<T> {
  for (let deadline: number | undefined; ; await sleep(1)) {
    try {
      return action();
    } catch (error) {
      deadline ??= performance.now() + waitMs;
      if (!codeOf(error).startsWith('SQLITE_BUSY') || performance.now() > deadline) throw error;
    }
  }
}

const EXPLANATIONS = [
  [/^SQLITE_BUSY/, say.locked()],
  [/^SQLITE_(FULL|IOERR_(WRITE|SHMSIZE))/, say.diskFull()],
  [/^SQLITE_READONLY/, say.readOnly()],
] as const;

function explained(cause: unknown): unknown {
  const [, message] = EXPLANATIONS.find(([code]) => code.test(codeOf(cause))) ?? [];
  return message ? new LogStoppedError(message, cause) : cause;
}

function unavailable(error: unknown): never {
  const cause = explained(error);
  throw cause instanceof LogUnavailableError ? cause : new LogUnavailableError(cause);
}
