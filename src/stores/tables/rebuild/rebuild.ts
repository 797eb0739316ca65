import type { Knex } from 'knex';
import { PROJECTIONS } from '../../../../projections/index.js';
import type { Projection } from '../../../../projections/projection.js';
import { LedgerError, validationFailed } from '../../../domain/errors.js';
import { LogUnavailableError, type EventLog } from '../../log/event-log.js';
import { DELETED, positionOf } from '../../log/witness.js';
import type { LedgerServices } from '../../../ledger/services.js';
import { readStanding } from '../runner/progress.js';
import { runProjections, type OnProgress } from '../runner/run-projections.js';
import { codeOf, driverMessageOf, type Engine } from '../sql/database.js';
import type { Discarded } from './discarded.js';
import { openMysqlShadows } from './mysql-shadow.js';
import { checkpointIn, reviewLive, type Review } from './review.js';
import { openSqliteShadows } from './sqlite-shadow.js';
import type { Shadow } from './shadow-tables.js';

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
  { settings, guard, tables, logger }: LedgerServices,
  { name, discardNewer, onProgress }: RebuildOptions = {},
): Promise<RebuildReport> {
  const started = performance.now();
  const log = guard.unguarded;
  const wanted = projectionsNamed(name);
  const projections: RebuildReport['projections'] = [];
  let discarded: Discarded | null;
  try {
    const store = await (tables.engine === 'mysql' ? openMysqlShadows : openSqliteShadows)(settings);
    try {
      const shadows: Shadow[] = [];
      for (const database of new Set(wanted.map((each) => each.database))) {
        shadows.push(
          await store.shadowFor(
            database,
            wanted.filter((each) => each.database === database),
          ),
        );
      }
      await project(log, shadows, onProgress);
      await Promise.all(shadows.map((shadow) => shadow.loaded()));
      const review = await reviewLive(log, shadows, () => project(log, shadows), {
        discardNewer: discardNewer === true,
        folder: settings.LEDGER_DATA_DIR,
      });
      ({ discarded } = review);
      if (discarded)
        logger.warn({ file: discarded.file, rows: discarded.rows }, 'rows saved before a rebuild');
      for (const shadow of shadows) projections.push(...(await publish(log, shadow, review.checkpoints)));
      await store.finish();
    } finally {
      await store.close();
    }
  } catch (error) {
    throw explained(error);
  }
  await guard.refresh();
  const report = {
    engine: tables.engine,
    projections,
    discarded,
    seconds: Math.round(performance.now() - started) / 1000,
  };
  logger.info(report, 'tables rebuilt');
  return report;
}

function projectionsNamed(name: string | undefined): readonly Projection[] {
  const named = PROJECTIONS.filter((each) => name === undefined || each.name === name);
  if (named.length > 0) return named;
  const names = PROJECTIONS.map((each) => each.name).join(', ');
  throw validationFailed({
    field: 'name',
    message: `must be one of ${names}, or be left out to rebuild all`,
  });
}

/** The ordinary runner, with one reading of the log for all the projections. */
function project(log: EventLog, shadows: readonly Shadow[], onProgress?: OnProgress): Promise<void> {
  const databases = new Map(
    shadows.flatMap((shadow) => shadow.projections.map((each) => [each, shadow.db] as const)),
  );
  const connect = (projection: Projection): Knex => databases.get(projection) as Knex;
  return runProjections({
    log,
    projections: [...databases.keys()],
    connect,
    batchEvents: BATCH_EVENTS,
    onProgress,
  });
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
        const found = await positionOf(log, checkpoint);
        if (found !== checkpoint.position && found !== DELETED) throw fedByAnotherLog(each);
        if (checkpoint.position > position) return false;
      }
      return true;
    };
    if (await shadow.publish(isCurrent))
      return [...positions].map(([{ name }, position]) => ({ name, position }));
  }
}

function fedByAnotherLog({ name }: Projection): LedgerError {
  return new LedgerError(
    'STATE_CONFLICT',
    `The ${name} tables were left as they are, because a running process is filling them from another log. Check LEDGER_DATA_DIR and EVENTSTORE_URL, or stop that process.`,
  );
}

function explained(cause: unknown): LedgerError {
  if (cause instanceof LedgerError && cause.code !== 'PROJECTION_BEHIND') return cause;
  const reason = cause instanceof LedgerError ? cause.cause : cause;
  if (reason instanceof LedgerError) return reason;
  const code = reason instanceof LogUnavailableError ? 'LEDGER_UNAVAILABLE' : 'STATE_CONFLICT';
  const advice = codeOf(reason).includes('DENIED')
    ? 'Check MYSQL_ADMIN_USER, its rights and MYSQL_ADMIN_PASSWORD'
    : 'Check that the stores are up, with room for a second copy of the tables';
  const message = `The rebuild stopped (${driverMessageOf(reason)}), and no table is half built. ${advice}, and run it again.`;
  return new LedgerError(code, message, {}, { cause });
}
