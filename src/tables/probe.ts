import { PROJECTIONS } from '../../projections/index.js';
import type { Projection, ProjectionName } from '../../projections/projection.js';
import type { IsoDate } from '../domain/dates.js';
import type { Settings } from '../settings.js';
import type { Counts } from './queries/items.js';
import { counts } from './queries/open-work.js';
import { within } from './runner/waiting.js';
import { createConnections, type Connections } from './sql/connections.js';
import { codeOf, messageOf, whenUnlocked } from './sql/database.js';

const ANSWER_WAIT_MS = 4000;

/** What a database says when it answers, but has lost a table, a column, an account or its file's contents. */
const DAMAGED =
  /^(ER_(NO_SUCH_TABLE|BAD_DB|BAD_FIELD|(DB|TABLE)?ACCESS_DENIED)|SQLITE_(ERROR|CORRUPT|NOTADB))/;

export interface Probe {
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
      if (!DAMAGED.test(codeOf(error))) probe.outage = messageOf(error);
      else
        probe.damage[projection.name] = `${messageOf(error)}. Run "fund-ledger rebuild ${projection.name}".`;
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
