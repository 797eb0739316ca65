import { setImmediate as letOthersRun } from 'node:timers/promises';
import { OPERATIONS_STREAM, RESTORE_STREAM } from '../../domain/streams.js';
import type { BookmarkFile } from '../../ledger/bookmarks/bookmark-file.js';
import type { Snapshots } from '../../ledger/snapshots/snapshots.js';
import { unlessDeleted } from '../../ledger/stream-damage.js';
import { LOG_START, type EventLog, type StoredEvent } from '../../stores/log/event-log.js';
import { foreignTest } from '../../stores/log/foreign.js';
import { Framer, type Frame } from '../../stores/log/framing.js';
import { checkSharedLog } from './checks/shared-log.js';
import type { Findings } from './findings.js';

/** Small enough for a page to die young, which matters more to speed than the number of reads. */
const PAGE_EVENTS = 512;

export type Pages = AsyncIterable<readonly StoredEvent[]> | Iterable<readonly StoredEvent[]>;

/** A ledger's events as they stood at one moment, in a log or in an export. */
export interface History {
  /** In log order, without the marks of a restore. It is read before any stream. */
  all(onProgress?: (done: number, total: number) => void): Pages;
  /** A stream's events, up to the last revision that `all` gave. */
  stream(name: string, lastRevision: number): Pages;
  /** The last two of those events. */
  ending(name: string, lastRevision: number): Promise<readonly StoredEvent[]>;
  /** Those that the write path has made of these streams. They are compared with the audit's own fold, and never used. */
  readonly snapshots?: Snapshots | undefined;
  /** Those of dated views, which are compared in the same way. */
  readonly bookmarks?: BookmarkFile | undefined;
}

/** The log up to `last`, however it grows meanwhile. `findings` learn what is not in it: foreign and deleted streams. */
export function logHistory(log: EventLog, last: StoredEvent | undefined, findings: Findings): History {
  return {
    async *all(onProgress) {
      const end = await endOfHistory(log, last);
      const isForeign = foreignTest(log);
      const foreign = new Set<string>();
      const isInHistory = (event: StoredEvent): boolean => {
        if (!isForeign(event)) return event.position <= end && event.stream !== RESTORE_STREAM;
        foreign.add(event.stream);
        return false;
      };
      for (let after = LOG_START; after < end;) {
        const page = await log.readAll(after, PAGE_EVENTS);
        yield page.filter(isInHistory);
        after = page.at(-1)?.position ?? end;
        onProgress?.(Math.min(after, end), end);
        await letOthersRun();
      }
      await checkSharedLog(log, foreign, findings);
    },
    async *stream(name, lastRevision) {
      try {
        yield* streamPages(log, name, lastRevision);
      } catch (error) {
        unlessDeleted(error);
      }
    },
    async ending(name, lastRevision) {
      const from = Math.max(0, lastRevision - 1);
      return (await log.readStream(name, from, lastRevision - from + 1).catch(unlessDeleted)) ?? [];
    },
  };
}

/**
 * The position of the history's last event. The record of a restore joins the history with the next event, so
 * until something happens to a restored ledger, its seal and its export are those of its source.
 */
export async function endOfHistory(log: EventLog, last: StoredEvent | undefined): Promise<number> {
  while (
    last?.stream === RESTORE_STREAM ||
    (last?.stream === OPERATIONS_STREAM && last.type === 'LedgerRestored')
  )
    last = await log.head(last.position);
  return last?.position ?? LOG_START;
}

/** A stream's events as they are stored, stepping over revisions that a damaged log has lost. */
export async function* streamPages(
  log: EventLog,
  name: string,
  lastRevision: number,
): AsyncGenerator<StoredEvent[]> {
  for (let from = 0; from <= lastRevision;) {
    const page = await log.readStream(name, from, Math.min(PAGE_EVENTS, lastRevision - from + 1));
    yield page;
    if (page.length < PAGE_EVENTS) return;
    from = (page.at(-1)?.revision ?? lastRevision) + 1;
    await letOthersRun();
  }
}

/** Unchecked, for an audit that follows the chains itself and must see what was altered. */
export async function* framesOf(pages: Pages): AsyncGenerator<Frame[]> {
  const framer = new Framer();
  for await (const page of pages) yield framer.push(page);
  yield framer.end();
}
