import type { RecordedDecision } from '../../../ledger/history.js';
import { examineGroups, type ComparisonParts, type Finding } from '../compare/compare-group.js';
import type { TableDifference } from '../compare/difference.js';
import { createConnections, type Connections } from '../sql/connections.js';
import { RowSet } from '../sql/row-set.js';
import { writeRows } from '../sql/write-rows.js';

export interface RepairedRows {
  readonly written: TableDifference[];
  readonly left: TableDifference[];
}

/** Takes the decisions of some groups of one account, and writes those of their rows that are missing or differ. */
export type RepairRows = (decisions: readonly RecordedDecision[]) => Promise<RepairedRows>;

/** All of the work's repairs share one set of connections, with the accounts that project the rows. */
export async function withRowRepair<Value>(
  parts: ComparisonParts,
  work: (repairRows: RepairRows) => Promise<Value>,
): Promise<Value> {
  const connections = createConnections(parts.settings);
  try {
    return await work((decisions) => repairRows(parts, connections, decisions));
  } finally {
    await connections.close();
  }
}

async function repairRows(
  parts: ComparisonParts,
  connections: Connections,
  decisions: readonly RecordedDecision[],
): Promise<RepairedRows> {
  const findings = await examineGroups(parts, decisions, {
    connect: (projection) => connections.writer(projection),
    async around(trx, { checkpointTable }, compare) {
      // Holding the checkpoint's row keeps every runner out, so no newer row can be overwritten.
      await trx(checkpointTable).where({ id: 1 }).update({ id: 1 });
      const found = await compare();
      const rows = new RowSet();
      rows.add(found.flatMap(({ remedy }) => remedy ?? []));
      await writeRows(trx, rows);
      return found;
    },
  });
  const differences = (wanted: (finding: Finding) => unknown): TableDifference[] =>
    findings.filter(wanted).flatMap((finding) => finding.differences);
  return { written: differences(({ remedy }) => remedy), left: differences(({ remedy }) => !remedy) };
}
