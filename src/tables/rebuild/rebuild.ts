import type { Knex } from 'knex';
import { PROJECTIONS } from '../../../projections/index.js';
import type { Projection } from '../../../projections/projection.js';
import { LedgerError, validationFailed } from '../../domain/errors.js';
import { LOG_START, LogUnavailableError, type EventLog } from '../../log/event-log.js';
import type { LedgerParts } from '../../parts.js';
import { readCheckpoint } from '../runner/checkpoint.js';
import { runProjections, type OnProgress } from '../runner/run-projections.js';
import { isDamage } from '../sql/damage.js';
import { codeOf, driverMessageOf, type Engine } from '../sql/database.js';
import { openMysqlWorkshop } from './mysql-workshop.js';
import { openSqliteWorkshop } from './sqlite-workshop.js';
import type { Scratch } from './workshop.js';

/** Nobody waits for a scratch table, and a larger batch writes each lot and holding fewer times. */
const BATCH_EVENTS = 65_536;

/** Live tables that stay ahead for this many tries were built from another, longer log. */
const TRIES_TO_OVERTAKE = 20;

export interface RebuildOptions {
  /** `core`, `reference` or `risk`. Default: all three. */
  readonly name?: string;
  readonly onProgress?: OnProgress;
}

export interface RebuildReport {
  readonly engine: Engine;
  /** `position` is that of the last event in the new tables, or -1 on an empty log. */
  readonly projections: { readonly name: string; readonly position: number }[];
  readonly seconds: number;
}

export async function rebuild(
  { settings, log, tables, logger }: LedgerParts,
  { name, onProgress }: RebuildOptions = {},
): Promise<RebuildReport> {
  const started = performance.now();
  const wanted = projectionsNamed(name);
  const projections: RebuildReport['projections'] = [];
  try {
    const workshop = await (tables.engine === 'mysql' ? openMysqlWorkshop : openSqliteWorkshop)(settings);
    try {
      const scratches: Scratch[] = [];
      for (const database of new Set(wanted.map((each) => each.database))) {
        scratches.push(
          await workshop.scratchFor(
            database,
            wanted.filter((each) => each.database === database),
          ),
        );
      }
      await project(log, scratches, onProgress);
      await Promise.all(scratches.map((scratch) => scratch.loaded()));
      for (const scratch of scratches) projections.push(...(await publish(log, scratch)));
      await workshop.finish();
    } finally {
      await workshop.close();
    }
  } catch (error) {
    throw explained(error);
  }
  const report = {
    engine: tables.engine,
    projections,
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
function project(log: EventLog, scratches: readonly Scratch[], onProgress?: OnProgress): Promise<void> {
  const databases = new Map(
    scratches.flatMap((scratch) => scratch.projections.map((each) => [each, scratch.db] as const)),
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
async function publish(log: EventLog, scratch: Scratch): Promise<RebuildReport['projections']> {
  for (let tries = 1; ; tries++) {
    await project(log, [scratch]);
    const positions = new Map<Projection, number>();
    for (const each of scratch.projections) positions.set(each, await positionIn(scratch.db, each));
    const isCurrent = async (live: Knex): Promise<boolean> => {
      for (const [each, position] of positions) if ((await positionIn(live, each)) > position) return false;
      return true;
    };
    if (await scratch.publish(async (live) => tries >= TRIES_TO_OVERTAKE || isCurrent(live))) {
      return [...positions].map(([{ name }, position]) => ({ name, position }));
    }
  }
}

async function positionIn(db: Knex, projection: Projection): Promise<number> {
  try {
    return (await readCheckpoint(db, projection)).position;
  } catch (error) {
    if (isDamage(error) || codeOf(error) === 'ER_TABLE_NOT_LOCKED') return LOG_START;
    throw error;
  }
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
