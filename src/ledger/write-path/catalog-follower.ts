import { rm } from 'node:fs/promises';
import type { Catalog } from '../../domain/catalog/catalog.js';
import type { CatalogEvent } from '../../domain/catalog/events.js';
import { LedgerError } from '../../domain/errors.js';
import { RESTORE_STREAM } from '../../domain/streams.js';
import { NO_STREAM, type EventLog } from '../../stores/log/event-log.js';
import { say } from '../wording.js';
import { loadSnapshot, saveSnapshot } from './catalog-snapshot.js';
import { catalogModel } from './models.js';
import { Aggregate } from './aggregate.js';

const EVENTS_BETWEEN_SNAPSHOTS = 100;

export const RESTORE_UNFINISHED = say.restoreUnfinished();

interface CatalogFollower {
  /**
   * The catalog with every change that was acknowledged, anywhere, before the call. Calls that come together
   * share one read of the stream's tail.
   */
  readonly catalog: () => Promise<Catalog>;
  /** For the catalog's writer, which changes its state before the change is durable. */
  readonly copyOfAggregate: () => Aggregate<Catalog, CatalogEvent>;
}

export function followCatalog(log: EventLog, snapshotFile?: string): CatalogFollower {
  let aggregate = new Aggregate(catalogModel, '');
  let running: Promise<unknown> = Promise.resolve();
  let notYetStarted: Promise<Catalog> | undefined;
  let mayBeRestoring = true;

  async function refresh(): Promise<Catalog> {
    notYetStarted = undefined;
    // Checked before too, or a decision that the restore has yet to complete would be passed over as void.
    if (mayBeRestoring) await checkNotRestoring(log);
    if (aggregate.holdsDamage(log)) aggregate = new Aggregate(catalogModel, '');
    const isDamaged = log.damage?.has(aggregate.stream);
    // The snapshot would hide the damage from the next start.
    if (snapshotFile && isDamaged) await rm(snapshotFile, { force: true }).catch(() => undefined);
    if (snapshotFile && !isDamaged && aggregate.head.revision === NO_STREAM)
      aggregate = await fromSnapshot(log, snapshotFile);
    else await aggregate.catchUp(log);
    if (mayBeRestoring) {
      await checkNotRestoring(log);
      // A restore starts only on an empty log, so a log with a catalog and no restore will never have one.
      mayBeRestoring = aggregate.head.revision === NO_STREAM;
    }
    return aggregate.state;
  }

  return {
    catalog: () => (notYetStarted ??= running = running.then(refresh, refresh)),
    copyOfAggregate: () =>
      new Aggregate(catalogModel, '', structuredClone({ state: aggregate.state, head: aggregate.head })),
  };
}

async function fromSnapshot(log: EventLog, file: string): Promise<Aggregate<Catalog, CatalogEvent>> {
  const saved = new Aggregate(catalogModel, '', await loadSnapshot(file));
  const aggregate = (await saved.isInLog(log)) ? saved : new Aggregate(catalogModel, '');
  const start = aggregate.head.revision;
  await aggregate.catchUp(log);
  if (aggregate.head.revision - start >= EVENTS_BETWEEN_SNAPSHOTS) await saveSnapshot(file, aggregate);
  return aggregate;
}

/** Half a history must not be traded on, or shown as if it were whole. */
export async function checkNotRestoring(log: EventLog): Promise<void> {
  const marks = await log.readStream(RESTORE_STREAM, 0, 2);
  if (marks.at(-1)?.type !== 'RestoreStarted') return;
  throw new LedgerError('LEDGER_UNAVAILABLE', RESTORE_UNFINISHED);
}
