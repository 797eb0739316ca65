import type { Knex } from 'knex';
import { PROJECTIONS } from '../../../../projections/index.js';
import type { Projection } from '../../../../projections/projection.js';
import { LedgerError, validationFailed } from '../../../domain/errors.js';
import { groupBy } from '../../../domain/slices.js';
import { LogUnavailableError, type EventLog } from '../../log/event-log.js';
import { defineJob, type Stores } from '../../../ledger/background/job.js';
import type { LedgerServices } from '../../../ledger/services.js';
import { isInLog } from '../runner/checkpoint.js';
import { readStanding } from '../runner/progress.js';
import { runProjections, type OnProgress } from '../runner/run-projections.js';
import { codeOf, driverReasonOf, engineFor, type Engine } from '../sql/database.js';
import type { Discarded } from './discarded.js';
import { openMysqlShadows } from './mysql-shadow.js';
import { checkpointIn, reviewLive, type Review } from './review.js';
import { openSqliteShadows } from './sqlite-shadow.js';
import type { Shadow } from './shadow-tables.js';
import { say } from './wording.js';

/** Nobody waits for a shadow table, and a larger batch writes each lot and holding fewer times. */
const BATCH_EVENTS = 65_536;

export interface RebuildOptions {
  /** `core`, `reference` or `risk`. Default: all three. */
  readonly name?: string;
  /** Goes on although the tables hold rows of events that the log lacks, once those rows are saved to a file. */
  readonly discardNewer?: boolean;
  readonly onProgress?: OnProgress;
}

export interface RebuildReport {
  readonly engine: Engine;
  /** `position` is that of the last event in the new tables, or -1 on an empty log. */
  readonly projections: { readonly name: string; readonly position: number }[];
  /** The live rows that the log did not give, if there were any. */
  readonly discarded: Discarded | null;
  readonly seconds: number;
}

export async function rebuild(
  services: LedgerServices,
  options: RebuildOptions = {},
): Promise<RebuildReport> {
  const started = performance.now();
  const { name, discardNewer, onProgress } = options;
  const stores = { ...services, log: services.guard.unguarded };
  const replaced = await services.background
    .run(replacement, stores, { name, discardNewer }, { onProgress })
    .catch(explain);
  await services.guard.refresh();
  const seconds = Math.round(performance.now() - started) / 1000;
  const report = { engine: services.tables.engine, ...replaced, seconds };
  services.logger.info(report, 'tables rebuilt');
  return report;
}

export const replacement = defineJob(import.meta.url, (stores, options: RebuildOptions, { onProgress }) =>
  replaceTables(stores, { ...options, onProgress: (done, total) => onProgress?.(done, total, 'log') }).catch(
    explain,
  ),
);

async function replaceTables(
  { settings, log, logger }: Stores,
  { name, discardNewer, onProgress }: RebuildOptions,
): Promise<Pick<RebuildReport, 'projections' | 'discarded'>> {
  const wanted = groupBy(projectionsNamed(name), ({ database }) => database);
  const store = await (engineFor(settings) === 'mysql' ? openMysqlShadows : openSqliteShadows)(settings);
  try {
    const shadows: Shadow[] = [];
    for (const [database, own] of wanted) shadows.push(await store.shadowFor(database, own));
    await project(log, shadows, onProgress);
    await Promise.all(shadows.map(async (shadow) => shadow.addIndexes?.()));
    const { checkpoints, discarded } = await reviewLive(log, shadows, () => project(log, shadows), {
      discardNewer: discardNewer === true,
      folder: settings.LEDGER_DATA_DIR,
    });
    if (discarded) logger.warn({ file: discarded.file, rows: discarded.rows }, 'rows saved before a rebuild');
    const projections: RebuildReport['projections'] = [];
    for (const shadow of shadows) projections.push(...(await publish(log, shadow, checkpoints)));
    await store.finish?.();
    return { projections, discarded };
  } finally {
    await store.close();
  }
}

function projectionsNamed(name: string | undefined): readonly Projection[] {
  const named = PROJECTIONS.filter((each) => name === undefined || each.name === name);
  if (named.length > 0) return named;
  const names = PROJECTIONS.map((each) => each.name).join(', ');
  const message = say.unknownName({ names });
  throw validationFailed({ field: 'name', message });
}

/** The ordinary runner, with one reading of the log for all the projections. */
function project(log: EventLog, shadows: readonly Shadow[], onProgress?: OnProgress): Promise<void> {
  const databases = new Map(
    shadows.flatMap((shadow) => shadow.projections.map((each) => [each, shadow.db] as const)),
  );
  const connect = (projection: Projection): Knex => databases.get(projection) as Knex;
  const projections = [...databases.keys()];
  return runProjections({ log, projections, connect, batchEvents: BATCH_EVENTS, onProgress });
}

/** Only tables that are at least as new as the live ones, so that no reader sees time go back. */
async function publish(
  log: EventLog,
  shadow: Shadow,
  reviewed: Review['checkpoints'],
): Promise<RebuildReport['projections']> {
  for (;;) {
    await project(log, [shadow]);
    const positions = new Map<Projection, number>();
    for (const each of shadow.projections)
      positions.set(each, (await readStanding(shadow.db, each)).progress.position);
    const isCurrent = async (live: Knex): Promise<boolean> => {
      for (const [each, position] of positions) {
        const checkpoint = await checkpointIn(live, each);
        if (!checkpoint || checkpoint.hash === reviewed.get(each)?.hash) continue;
        if (!(await isInLog(log, checkpoint))) throw fedByAnotherLog(each);
        if (checkpoint.position > position) return false;
      }
      return true;
    };
    if (await shadow.publish(isCurrent))
      return [...positions].map(([{ name }, position]) => ({ name, position }));
  }
}

function fedByAnotherLog({ name }: Projection): LedgerError {
  return new LedgerError('STATE_CONFLICT', say.fedByAnotherLog({ name }));
}

function explain(cause: unknown): never {
  if (cause instanceof LedgerError && cause.code !== 'PROJECTION_BEHIND') throw cause;
  const reason = cause instanceof LedgerError ? cause.cause : cause;
  if (reason instanceof LedgerError) throw reason;
  const code = reason instanceof LogUnavailableError ? 'LEDGER_UNAVAILABLE' : 'STATE_CONFLICT';
  const advice = codeOf(reason).includes('DENIED') ? say.checkAdministrator() : say.checkRoom();
  const message = say.stopped({ cause: driverReasonOf(reason), advice });
  throw new LedgerError(code, message, {}, { cause });
}
