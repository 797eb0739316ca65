import type { Knex } from 'knex';
import { PROJECTIONS } from '../../../../projections/index.js';
import type { TableRow } from '../../../../projections/projection.js';
import { defineJob, type Stores as JobStores } from '../../../ledger/background/job.js';
import { groupDecisions, ownerOf } from '../../../ledger/groups.js';
import type { RecordedDecision } from '../../../ledger/history.js';
import type { LedgerServices } from '../../../ledger/services.js';
import { Failure } from '../../../messages/failure.js';
import type { Abortable } from '../../../process/abortable.js';
import { verifiedStanding } from '../runner/progress.js';
import { projectionStopped } from '../runner/run-projections.js';
import { within } from '../../../process/waiting.js';
import { withConnections, type Connections } from '../sql/connections.js';
import { isDamage } from '../sql/damage.js';
import { snapshotConfig, whenUnlocked } from '../sql/database.js';
import { readRows } from '../sql/read-rows.js';
import { rowKeyOf, RowSet } from '../sql/row-set.js';
import { writeRows } from '../sql/write-rows.js';
import { say } from '../wording.js';
import { canRepair, differencesOf, type TableDifference } from './difference.js';
import { GroupRows } from './group-rows.js';
import { strayRows } from './stray-rows.js';
import { damageFrom } from './unreadable.js';

const CATCH_UP_WAIT_MS = 60_000;

type Stores = Pick<JobStores, 'settings' | 'log' | 'tables'> & Abortable;

/** One row that is wrong, or a table that is. */
interface Finding {
  readonly differences: TableDifference[];
  /** What to write, if that would mend it. */
  readonly remedy?: TableRow;
}

/** A group's rows against the log. An extra row that names no group is left to `compareTables`. */
export async function compareGroup(
  services: LedgerServices & Abortable,
  groupId: string,
): Promise<TableDifference[]> {
  const { core, background, signal } = services;
  const decisions = await groupDecisions(core, groupId);
  signal?.throwIfAborted();
  const end = await core.inspect(ownerOf(groupId), (_account, { revision }) => revision);
  const events = end - (decisions[0]?.revision ?? 0);
  return background.run(groupComparison, services, { groupId, decisions }, { events, signal });
}

/** It reads the group's account from the group on. */
export const groupComparison = defineJob(
  import.meta.url,
  async (
    given,
    { groupId, decisions }: { groupId: string; decisions: readonly RecordedDecision[] },
    { signal },
  ) => {
    const stores = { ...given, signal };
    const findings = await withConnections(stores.settings, (connections) =>
      examineGroups(stores, connections, decisions, 'compare'),
    );
    const strays = await strayRows(stores, groupId, decisions[0]);
    return [...findings.flatMap(({ differences }) => differences), ...strays];
  },
);

/**
 * Takes the decisions of some groups of one account. There is one transaction for each projection, so that its
 * rows and its checkpoint belong together. A repair also writes every remedy there.
 */
export async function examineGroups(
  stores: Stores,
  { reader, writer }: Connections,
  decisions: readonly RecordedDecision[],
  purpose: 'compare' | 'repair',
): Promise<Finding[]> {
  const { log, signal } = stores;
  const findings: Finding[] = [];
  for (const projection of PROJECTIONS) {
    if (!decisions.some((each) => projection.rowsOf({ ...each, kind: 'account' }).length > 0)) continue;
    const rows = new GroupRows(log, projection, decisions, signal);
    const examine = async (trx: Knex.Transaction): Promise<Finding[]> => {
      // Holding the checkpoint's row keeps every runner out, so no newer row can be overwritten.
      if (purpose === 'repair') await trx(projection.checkpointTable).where({ id: 1 }).update({ id: 1 });
      await rows.advanceTo((await verifiedStanding(log, trx, projection)).progress.position);
      const found = await findingsIn(trx, rows);
      const remedies = new RowSet();
      remedies.add(found.flatMap(({ remedy }) => remedy ?? []));
      if (purpose === 'repair') await writeRows(trx, remedies);
      return found;
    };
    try {
      const db = await (purpose === 'repair' ? writer(projection) : reader(projection.database));
      // A long account is read before the transaction, which then has only its tail to read.
      await rows.advanceTo(await positionPast(stores, db, rows));
      for (const finding of await whenUnlocked(() => db.transaction(examine, snapshotConfig(db))))
        findings.push(finding);
    } catch (error) {
      findings.push({ differences: [damageFrom(error, projection)] });
    }
  }
  return findings;
}

/** The projection's position, once it has passed the groups. */
async function positionPast({ log, tables }: Stores, db: Knex, rows: GroupRows): Promise<number> {
  const { projection, lastPosition } = rows;
  const position = async (): Promise<number> =>
    (await verifiedStanding(log, db, projection)).progress.position;
  const before = await position();
  if (before >= lastPosition) return before;
  const catchUp = within(CATCH_UP_WAIT_MS, tables.catchUpOn(projection.name));
  const failure = await catchUp.catch((error: unknown) => error);
  const after = await position();
  if (after >= lastPosition) return after;
  // A lost table is the likeliest reason, and is a finding.
  for (const { name, columns } of projection.tables) await db(name).first(columns);
  throw failure instanceof Error ? failure : projectionStopped(projection.name, new Failure(say.farBehind()));
}

async function findingsIn(trx: Knex, { projection, tables }: GroupRows): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const [table, expectedRows] of tables) {
    try {
      const wanted = [...expectedRows.values()].map(({ row }) => row);
      const stored = new Map((await readRows(trx, table, wanted)).map((row) => [rowKeyOf(table, row), row]));
      for (const [key, expected] of expectedRows) {
        const differences = differencesOf(projection, table, expected, stored.get(key));
        const remedy = canRepair(table, stored.get(key)) ? { table, row: expected.row } : undefined;
        if (differences.length > 0) findings.push({ differences, remedy });
      }
    } catch (error) {
      if (!isDamage(error)) throw error;
      findings.push({ differences: [damageFrom(error, projection, table.name)] });
    }
  }
  return findings;
}
