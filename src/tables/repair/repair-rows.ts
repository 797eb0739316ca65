import { examineGroup, type Finding, type ComparisonParts } from '../compare/compare-group.js';
import type { TableDifference } from '../compare/difference.js';
import { createConnections } from '../sql/connections.js';
import { RowSet } from '../sql/row-set.js';
import { writeRows } from '../sql/write-rows.js';

interface RepairedRows {
  readonly written: TableDifference[];
  readonly left: TableDifference[];
}

/** Writes those of a group's rows that are missing or differ, with the accounts that project them. */
export async function repairRows(parts: ComparisonParts, groupId: string): Promise<RepairedRows> {
  const connections = createConnections(parts.settings);
  try {
    const findings = await examineGroup(parts, groupId, {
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
  } finally {
    await connections.close();
  }
}
