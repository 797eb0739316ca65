import { setTimeout as sleep } from 'node:timers/promises';
import type { Knex } from 'knex';
import type { Projection, ProjectionName } from '../../../../projections/projection.js';
import { reasonOf } from '../../../messages/failure.js';
import type { Message } from '../../../messages/message.js';
import { unpacked } from '../../../messages/packed.js';
import type { Damage } from '../../log/damage.js';
import { LOG_START, type EventLog } from '../../log/event-log.js';
import { envelopeOf } from '../../log/framing.js';
import { lastDecided } from '../../log/read.js';
import { driverReasonOf } from '../sql/database.js';
import { Batch, fillBatches } from './batch.js';
import { readStanding, verifiedStanding, type Standing } from './progress.js';
import { within } from '../../../process/waiting.js';
import { say } from '../wording.js';

const MAX_COUNTED_LAG = 2000;
const ANSWER_WAIT_MS = 3000;

/** How far past a projection that is behind `status` looks for damage. */
const LOOK_AHEAD_EVENTS = 256;

/** A projection has stalled if its next event is this old, and it does not move while it is watched. */
const STALE_MS = 10_000;
const WATCH_MS = 2500;
const POLL_MS = 50;

export interface ProjectionStatus {
  readonly name: ProjectionName;
  /** Of the last event read, or -1 before the first. Null, like `lag`, if it cannot be told. */
  readonly position: number | null;
  /** Events still to apply. On EventStoreDB, counting stops at 2,000. */
  readonly lag: number | null;
  readonly error: Message | null;
  /** The streams that it has set aside, or is about to. */
  readonly damaged: readonly Damage[];
  readonly foreign: readonly string[];
}

/** From the stores alone, so that it is also true of a projection that another process runs. */
export async function statusOf(
  log: EventLog,
  db: Promise<Knex>,
  projection: Projection,
): Promise<ProjectionStatus> {
  const read = db.then((opened) => readStatus(log, opened, projection));
  const found = await within(ANSWER_WAIT_MS, read.catch(driverReasonOf));
  if (found && 'name' in found) return found;
  const error = found ?? say.storesSilent();
  return { name: projection.name, position: null, lag: null, error, damaged: [], foreign: [] };
}

/** For a projection that some runner should be moving. */
export async function hasStalled(
  log: EventLog,
  db: Knex,
  projection: Projection,
  position: number,
): Promise<boolean> {
  const [next] = await log.readAll(position, 1);
  if (!next || Date.now() - Date.parse(envelopeOf(next)?.at ?? '') < STALE_MS) return false;
  for (const deadline = performance.now() + WATCH_MS; performance.now() < deadline; await sleep(POLL_MS)) {
    if ((await readStanding(db, projection)).progress.position !== position) return false;
  }
  return true;
}

async function readStatus(log: EventLog, db: Knex, projection: Projection): Promise<ProjectionStatus> {
  const standing = await verifiedStanding(log, db, projection);
  const { position } = standing.progress;
  const target = (await lastDecided(log))?.position ?? LOG_START;
  const next = new Batch(projection, standing);
  if (position < target) await fillBatches(log, [next], LOOK_AHEAD_EVENTS);
  const { damaged, foreign } = next.reached().progress;
  return {
    name: projection.name,
    position,
    lag: position < target ? await eventsBetween(log, position, target) : 0,
    error: position < target ? whyStopped(next, standing) : null,
    damaged: damaged.map(({ position, ...damage }) => damage),
    foreign,
  };
}

function whyStopped({ obstacle }: Batch, { failure }: Standing): Message | null {
  if (obstacle) return reasonOf(obstacle);
  return failure === null ? null : unpacked(failure);
}

async function eventsBetween(log: EventLog, after: number, through: number): Promise<number> {
  // The embedded log numbers its events from 1, without gaps.
  if (log.kind === 'embedded') return through - Math.max(after, 0);
  return (await log.readAll(after, MAX_COUNTED_LAG)).filter(({ position }) => position <= through).length;
}
