import { PROJECTIONS } from '../../projections/index.js';
import type { Projection, ProjectionName } from '../../projections/projection.js';
import type { IsoDate } from '../domain/dates.js';
import type { Settings } from '../runtime/settings.js';
import type { Counts } from './queries/items.js';
import { counts } from './queries/open-work.js';
import { within } from './runner/waiting.js';
import { createConnections, type Connections } from './sql/connections.js';
import { isDamage } from './sql/damage.js';
import { codeOf, driverMessageOf, whenUnlocked } from './sql/database.js';

const ANSWER_WAIT_MS = 4000;

interface Probe {
  /** Why the database does not answer. */
  outage: string | null;
  readonly damage: Partial<Record<ProjectionName, string>>;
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
): Promise<Probe> {
  const connections = createConnections(settings);
  const probe: Probe = { outage: null, damage: {} };

  async function look(projection: Projection): Promise<void> {
    try {
      await touchTables(connections, projection);
      const through = projection.name === 'risk' && (await overdueThrough);
      if (through) probe.counts = await counts(await connections.writer(projection), through);
    } catch (error) {
      const advice = adviceFor(error, projection);
      if (advice) probe.damage[projection.name] = `${driverMessageOf(error)}. ${advice}`;
      else probe.outage = driverMessageOf(error);
    }
  }

  const looking = Promise.all(PROJECTIONS.map(look)).finally(() => connections.close());
  const answered = await within(ANSWER_WAIT_MS, looking);
  return answered ? probe : { outage: 'The database did not answer in time.', damage: {} };
}

async function touchTables(connections: Connections, projection: Projection): Promise<void> {
  const db = await connections.writer(projection);
  for (const { name, columns } of [
    ...projection.tables,
    { name: projection.checkpointTable, columns: '*' },
  ]) {
    await whenUnlocked(() => db(name).first(columns));
  }
}

/** Nothing if the database did not answer at all. */
function adviceFor(error: unknown, { name }: Projection): string | undefined {
  if (isDamage(error)) return `Run "fund-ledger rebuild ${name}".`;
  if (!codeOf(error).includes('ACCESS_DENIED')) return undefined;
  return 'Check the MYSQL_ settings. If MySQL has lost its accounts, run "fund-ledger rebuild".';
}
