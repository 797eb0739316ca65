import { setTimeout as sleep } from 'node:timers/promises';
import type { Append } from '../append.js';
import { isTooLarge, LogUnavailableError, type AppendOutcome, type EventLog } from '../event-log.js';
import { openEventTable } from './event-table.js';

const LOCK_WAIT_MS = 10_000;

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

  async function commitWaiting(): Promise<void> {
    // Lets every account that is deciding in this turn of the event loop join the one transaction.
    await new Promise((resolve) => process.nextTick(resolve));
    const batch = waiting;
    waiting = [];
    try {
      const stored = await whenUnlocked(() => table.commit(batch));
      batch.forEach(({ settle }, index) => settle({ status: stored[index] ? 'stored' : 'conflict' }));
    } catch (cause) {
      const status = NOTHING_STORED.test(codeOf(cause)) ? 'refused' : 'unknown';
      for (const { settle } of batch) settle({ status, cause });
    }
  }

  function read<T>(query: () => T): Promise<T> {
    return whenUnlocked(query).catch((cause: unknown) => {
      throw new LogUnavailableError(cause);
    });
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
    head: (beforePosition = 2 ** 52) => read(() => table.head(beforePosition)),
    async close() {
      closed = true;
      await committed;
      table.close();
    },
  };
}

/** Waits for another process's lock without blocking the event loop, as SQLite's own waiting would. */
async function whenUnlocked<T>(action: () => T): Promise<T> {
  for (let deadline: number | undefined; ; await sleep(1)) {
    try {
      return action();
    } catch (error) {
      deadline ??= performance.now() + LOCK_WAIT_MS;
      if (!codeOf(error).startsWith('SQLITE_BUSY') || performance.now() > deadline) throw error;
    }
  }
}

function codeOf(error: unknown): string {
  return (error as { code?: string }).code ?? '';
}
