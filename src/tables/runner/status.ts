import type { Knex } from 'knex';
import type { Projection, ProjectionName } from '../../../projections/projection.js';
import { LOG_START, type EventLog } from '../../log/event-log.js';
import { lastDecided, logFrames } from '../../log/read.js';
import { driverMessageOf } from '../sql/database.js';
import { rowsOfFrame } from './batch.js';
import { verifiedCheckpoint } from './checkpoint.js';
import { within } from './waiting.js';

const MAX_COUNTED_LAG = 2000;
const ANSWER_WAIT_MS = 3000;

export interface ProjectionStatus {
  readonly name: ProjectionName;
  /** Of the last event applied, or -1 before the first. Null, like `lag`, if it cannot be told. */
  readonly position: number | null;
  /** Events still to apply. On EventStoreDB, counting stops at 2,000. */
  readonly lag: number | null;
  readonly error: string | null;
}

type Standing = Omit<ProjectionStatus, 'name'>;

/** From the stores alone, so that it is also true of a projection that another process runs. */
export async function statusOf(
  log: EventLog,
  db: Promise<Knex>,
  projection: Projection,
): Promise<ProjectionStatus> {
  const unknown = (error: unknown): Standing => ({
    position: null,
    lag: null,
    error: driverMessageOf(error),
  });
  const standing = await within(ANSWER_WAIT_MS, standingOf(log, db, projection).catch(unknown));
  return {
    name: projection.name,
    ...(standing ?? unknown('Its database or the log did not answer in time.')),
  };
}

async function standingOf(log: EventLog, db: Promise<Knex>, projection: Projection): Promise<Standing> {
  const { position } = await verifiedCheckpoint(log, await db, projection);
  const target = (await lastDecided(log))?.position ?? LOG_START;
  if (position >= target) return { position, lag: 0, error: null };
  return {
    position,
    lag: await eventsBetween(log, position, target),
    error: await obstacleAfter(log, position, projection),
  };
}

async function eventsBetween(log: EventLog, after: number, through: number): Promise<number> {
  // The embedded log numbers its events from 1, without gaps.
  if (log.kind === 'embedded') return through - Math.max(after, 0);
  return (await log.readAll(after, MAX_COUNTED_LAG)).filter(({ position }) => position <= through).length;
}

async function obstacleAfter(
  log: EventLog,
  position: number,
  projection: Projection,
): Promise<string | null> {
  try {
    for await (const [frame] of logFrames(log, position, 8)) {
      if (frame) rowsOfFrame(projection, frame);
      break;
    }
    return null;
  } catch (error) {
    return driverMessageOf(error);
  }
}
