import type { Catalog } from '../../domain/catalog/catalog.js';
import { LedgerError } from '../../domain/errors.js';
import { RESTORE_STREAM } from '../../domain/streams.js';
import { NO_STREAM, type EventLog } from '../../log/event-log.js';
import { catalogModel } from './models.js';
import { StreamCursor } from './stream-cursor.js';

/**
 * Gives the catalog with every change that was acknowledged, anywhere, before the call. Calls that come
 * together share one read of the stream's tail.
 */
export function followCatalog(log: EventLog): () => Promise<Catalog> {
  const cursor = new StreamCursor(catalogModel, '');
  let running: Promise<unknown> = Promise.resolve();
  let notYetStarted: Promise<Catalog> | undefined;
  let mayBeRestoring = true;

  async function refresh(): Promise<Catalog> {
    notYetStarted = undefined;
    // Checked before too, or a decision that the restore has yet to complete would be passed over as void.
    if (mayBeRestoring) await checkNotRestoring(log);
    await cursor.catchUp(log);
    if (mayBeRestoring) {
      await checkNotRestoring(log);
      // A restore starts only on an empty log, so a log with a catalog and no restore will never have one.
      mayBeRestoring = cursor.tip.revision === NO_STREAM;
    }
    return cursor.state;
  }

  return () => (notYetStarted ??= running = running.then(refresh, refresh));
}

/** Half a history must not be traded on, or shown as if it were whole. */
export async function checkNotRestoring(log: EventLog): Promise<void> {
  const marks = await log.readStream(RESTORE_STREAM, 0, 2);
  if (marks.at(-1)?.type !== 'RestoreStarted') return;
  throw new LedgerError(
    'LEDGER_UNAVAILABLE',
    'A restore has not finished. Wait for it, or run "fund-ledger restore" again with the same file.',
  );
}
