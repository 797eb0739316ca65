import type { Knex } from 'knex';
import { PROJECTIONS } from '../../../projections/index.js';
import { recordTablesOf, type Projection, type ProjectionName } from '../../../projections/projection.js';
import type { IsoDate } from '../../domain/dates.js';
import type { Message } from '../../messages/message.js';
import type { Settings } from '../../process/settings.js';
import type { Counts } from './queries/items.js';
import { counts } from './queries/open-work.js';
import { within } from '../../process/waiting.js';
import { withConnections, type Connections } from './sql/connections.js';
import { isDamage } from './sql/damage.js';
import { codeOf, driverReasonOf, whenUnlocked } from './sql/database.js';
import { lostRows } from './tallies/lost-rows.js';
import { rebuildAdvice } from './tallies/whole-set.js';
import { whyUnwritable } from './trial-write.js';
import { say } from './wording.js';

const ANSWER_WAIT_MS = 4000;

interface Probe {
  /** Why the database does not answer. */
  outage: Message | null;
  readonly damage: Partial<Record<ProjectionName, Message>>;
  /** What a projection that runs has lost from its tables. */
  readonly losses: Partial<Record<ProjectionName, Message>>;
  /** As far as the risk projection has got. */
  counts?: Counts;
}

/**
 * Looks at every table through new connections, as a process that starts now would. A projection itself
 * misses a table only when it next writes to it. Never rejects.
 */
export async function probeTables(
  settings: Settings,
  overdueThrough: Promise<IsoDate | undefined>,
  now: number,
): Promise<Probe> {
  const probe: Probe = { outage: null, damage: {}, losses: {} };

  async function look({ writer }: Connections, projection: Projection): Promise<void> {
    try {
      const db = await writer(projection);
      await touchTables(db, projection);
      probe.losses[projection.name] = await whenUnlocked(() => lostRows(db, projection));
      const through = projection.name === 'risk' && (await overdueThrough);
      if (through) probe.counts = await counts(db, through, now);
      probe.damage[projection.name] = await whyUnwritable(db, projection);
    } catch (error) {
      const advice = adviceFor(error, projection);
      if (advice)
        probe.damage[projection.name] = say.causeAndAdvice({ cause: driverReasonOf(error), advice });
      else probe.outage = driverReasonOf(error);
    }
  }

  const looking = withConnections(settings, (own) => Promise.all(PROJECTIONS.map((each) => look(own, each))));
  const answered = await within(ANSWER_WAIT_MS, looking);
  return answered ? probe : { outage: say.silent(), damage: {}, losses: {} };
}

async function touchTables(db: Knex, projection: Projection): Promise<void> {
  for (const { name, columns } of projection.tables) await whenUnlocked(() => db(name).first(columns));
  for (const name of recordTablesOf(projection)) await whenUnlocked(() => db(name).first());
}

/** Nothing if the database did not answer at all. */
function adviceFor(error: unknown, projection: Projection): Message | undefined {
  if (isDamage(error)) return rebuildAdvice(projection);
  if (!codeOf(error).includes('ACCESS_DENIED')) return undefined;
  return say.checkAccounts();
}
