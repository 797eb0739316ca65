import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { LedgerError } from '../domain/errors.js';
import { isLedgerEventType } from '../domain/recognise.js';
import { CATALOG_STREAM, streamKind } from '../domain/streams.js';
import { reasonOf } from '../messages/failure.js';
import type { Settings } from '../process/settings.js';
import { LogUnavailableError, type EventLog } from './log/event-log.js';
import { say } from './log/wording.js';

/** The configured log. Each driver loads only when it is used, which keeps start-up short. */
export async function openLog(settings: Settings): Promise<EventLog> {
  if (settings.EVENTSTORE_URL !== undefined) {
    const { openEventStoreLog } = await import('./log/eventstore/eventstore-log.js');
    const prefix = settings.EVENTSTORE_STREAM_PREFIX;
    const log = openEventStoreLog(settings.EVENTSTORE_URL, {
      prefix,
      bookmarkFile: join(settings.LEDGER_DATA_DIR, `${encodeURIComponent(prefix)}deletions.json`),
      ownsStream: (stream) => streamKind(stream) !== undefined,
    });
    return {
      ...log,
      isForeignType: (type) => !isLedgerEventType(type),
      checkWritable: () => tryAppending(log),
    };
  }
  const { openEmbeddedLog } = await import('./log/embedded/embedded-log.js');
  const file = logFileOf(settings);
  try {
    return await openEmbeddedLog(file);
  } catch (cause) {
    const message = say.cannotOpen({ file, cause: reasonOf(cause) });
    throw new LedgerError('LEDGER_UNAVAILABLE', message, {}, { cause });
  }
}

/** No stream reaches this revision, so a server that would take the append answers with a conflict, and stores nothing. */
async function tryAppending(log: EventLog): Promise<void> {
  const trial = { id: randomUUID(), type: 'Trial', metadata: '{}', data: '{}' };
  const outcome = await log.append(CATALOG_STREAM, Number.MAX_SAFE_INTEGER, [trial]);
  if ('cause' in outcome) throw new LogUnavailableError(outcome.cause);
}

/** Whether `openLog` would start a new embedded log. Any other trouble with the file is left for it to report. */
export function lacksLog(settings: Settings): boolean {
  if (settings.EVENTSTORE_URL !== undefined) return false;
  try {
    return ['', '-wal'].every(
      (suffix) => !statSync(logFileOf(settings) + suffix, { throwIfNoEntry: false })?.size,
    );
  } catch {
    return false;
  }
}

function logFileOf(settings: Settings): string {
  return join(settings.LEDGER_DATA_DIR, 'events.db');
}
