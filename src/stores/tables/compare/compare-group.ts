import type { Knex } from 'knex';
import { PROJECTIONS } from '../../../../projections/index.js';
import type { Projection, Row, Table } from '../../../../projections/projection.js';
import { groupDecisions } from '../../../ledger/groups.js';
import type { RecordedDecision } from '../../../ledger/history.js';
import type { LedgerServices } from '../../../ledger/services.js';
import type { Abortable } from '../../../process/abortable.js';
import { verifiedStanding } from '../runner/progress.js';
import { projectionStopped } from '../runner/run-projections.js';
import { within } from '../../../process/waiting.js';
import { createConnections } from '../sql/connections.js';
import { isDamage } from '../sql/damage.js';
import { snapshotConfig, whenUnlocked } from '../sql/database.js';
import { readRows } from '../sql/read-rows.js';
import { rowKeyOf } from '../sql/row-set.js';
import { canRepair, differencesOf, type TableDifference } from './difference.js';
import { GroupRows } from './group-rows.js';
import { strayRows } from './stray-rows.js';
import { damageFrom } from './unreadable.js';

const CATCH_UP_WAIT_MS = 60_000;

export type ComparisonParts = Pick<LedgerServices, 'settings' | 'log' | 'core' | 'tables'> & Abortable;

/** One row that is wrong, or a table that is. */
export interface Finding {
  readonly differences: TableDifference[];
  /** What to write, if that would mend it. */
  readonly remedy?: { readonly table: Table; readonly row: Row };
}

/** How a projection's tables are reached, and what is done there with the findings. */
export interface Visit {
  readonly connect: (projection: Projection) => Promise<Knex>;
  readonly around: (
    trx: Knex.Transaction,
    projection: Projection,
    compare: () => Promise<Finding[]>,
  ) => Promise<Finding[]>;
}

/** A group's rows against the log. An extra row that names no group is left to `compareTables`. */
export async function compareGroup(parts: ComparisonParts, groupId: string): Promise<TableDifference[]> {
  const connections = createConnections(parts.settings);
  try {
    const decisions = await groupDecisions(parts.core, groupId);
    const findings = await examineGroups(parts, decisions, {
      connect: ({ database }) => connections.reader(database),
      around: (_trx, _projection, compare) => compare(),
    });
    const strays = await strayRows(parts, groupId, decisions[0]);
    return [...findings.flatMap(({ differences }) => differences), ...strays];
  } finally {
    await connections.close();
  }
}

/**
 * Takes the decisions of some groups of one account. There is one transaction for each projection, so that its
 * rows and its checkpoint belong together.
 */
export async function examineGroups(
  parts: ComparisonParts,
  decisions: readonly RecordedDecision[],
  visit: Visit,
): Promise<Finding[]> {
  const { log, signal } = parts;
  const findings: Finding[] = [];
  for (const projection of PROJECTIONS) {
    if (!decisions.some((each) => projection.rowsOf({ ...each, kind: 'account' }).length > 0)) continue;
    const rows = new GroupRows(log, projection, decisions, signal);
    try {
      const db = await visit.connect(projection);
      // A long account is read before the transaction, which then has only its tail to read.
      await rows.advanceTo(await positionPast(parts, db, rows));
      const compare = (trx: Knex.Transaction): Promise<Finding[]> =>
        visit.around(trx, projection, async () => {
          await rows.advanceTo((await verifiedStanding(log, trx, projection)).progress.position);
          return findingsIn(trx, rows);
        });
      findings.push(...(await whenUnlocked(() => db.transaction(compare, snapshotConfig(db)))));
    } catch (error) {
      findings.push({ differences: [damageFrom(error, projection)] });
    }
  }
  return findings;
}

/** The projection's position, once it has passed the groups. */
async function positionPast({ log, tables }: ComparisonParts, db: Knex, rows: GroupRows): Promise<number> {
  const { projection, lastPosition } = rows;
  const position = async (): Promise<number> =>
    (await verifiedStanding(log, db, projection)).progress.position;
  const before = await position();
  if (before >= lastPosition) return before;
  const failure = await within(CATCH_UP_WAIT_MS, tables.catchUpOn(projection.name)).catch(
    (error: unknown) => error,
  );
  const after = await position();
  if (after >= lastPosition) return after;
  // A lost table is the likeliest reason, and is a finding.
  for (const { name, columns } of projection.tables) await db(name).first(columns);
  throw failure instanceof Error ? failure : projectionStopped(projection.name, 'it is far behind the log.');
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
