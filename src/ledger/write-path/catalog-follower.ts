import type { Catalog } from '../../domain/catalog/catalog.js';
import type { CatalogEvent } from '../../domain/catalog/events.js';
import { LedgerError } from '../../domain/errors.js';
import { RESTORE_STREAM } from '../../domain/streams.js';
import { NO_STREAM, type EventLog } from '../../stores/log/event-log.js';
import { PageLostError } from '../snapshots/pages.js';
import { copyOfState } from '../snapshots/saved-state.js';
import type { Snapshots } from '../snapshots/snapshots.js';
import { say } from '../wording.js';
import { catalogModel } from './models.js';
import { Aggregate } from './aggregate.js';

export const RESTORE_UNFINISHED = say.restoreUnfinished();

interface CatalogFollower {
  /**
   * The catalog with every change that was acknowledged, anywhere, before the call. Calls that come together
   * share one read of the stream's tail.
   */
  readonly catalog: () => Promise<Catalog>;
  /** For the catalog's writer, which changes its state before the change is durable. */
  readonly copyOfAggregate: () => Aggregate<Catalog, CatalogEvent>;
  readonly saveBeforeStopping: () => void;
}

/** `onSaved` hears that a new copy would take less memory than an old one. */
export function followCatalog(
  log: EventLog,
  snapshots: Snapshots | undefined,
  onSaved: () => void,
): CatalogFollower {
  let aggregate = new Aggregate(catalogModel, '', { snapshots });
  let running: Promise<unknown> = Promise.resolve();
  let notYetStarted: Promise<Catalog> | undefined;
  let mayBeRestoring = true;

  async function refresh(): Promise<Catalog> {
    notYetStarted = undefined;
    // Checked before too, or a decision that the restore has yet to complete would be passed over as void.
    if (mayBeRestoring) await checkNotRestoring(log);
    await catchUp();
    if (mayBeRestoring) {
      await checkNotRestoring(log);
      // A restore starts only on an empty log, so a log with a catalog and no restore will never have one.
      mayBeRestoring = aggregate.head.revision === NO_STREAM;
    }
    if (aggregate.saveIfDue()) onSaved();
    return aggregate.state;
  }

  async function catchUp(): Promise<void> {
    for (let losses = 0; ; losses++) {
      if (aggregate.mustStartAgain(log))
        aggregate = new Aggregate(catalogModel, '', { snapshots: snapshots?.after(losses) });
      try {
        return void (await aggregate.catchUp(log));
      } catch (error) {
        if (!(error instanceof PageLostError)) throw error;
      }
    }
  }

  return {
    catalog: () => (notYetStarted ??= running = running.then(refresh, refresh)),
    copyOfAggregate: () =>
      new Aggregate(catalogModel, '', {
        from: { state: copyOfState(aggregate.state), head: aggregate.head },
      }),
    saveBeforeStopping: () => void aggregate.saveIfDue(true),
  };
}

/** Half a history must not be traded on, or shown as if it were whole. */
export async function checkNotRestoring(log: EventLog): Promise<void> {
  const marks = await log.readStream(RESTORE_STREAM, 0, 2);
  if (marks.at(-1)?.type !== 'RestoreStarted') return;
  throw new LedgerError('LEDGER_UNAVAILABLE', RESTORE_UNFINISHED);
}
