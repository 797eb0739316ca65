import { isLedgerError } from '../../domain/errors.js';
import type { TableDifference } from '../../tables/compare/index.js';
import { messageOf, type Findings } from '../findings.js';

/** Tables that cannot be compared have not been shown to be right, and must not hide what the log showed. */
export async function checkTables(
  findings: Findings,
  compare: () => Promise<Iterable<TableDifference> | AsyncIterable<TableDifference>>,
): Promise<void> {
  const nowhere = { check: 'table', stream: null, revision: null } as const;
  try {
    for await (const difference of await compare()) {
      const { table, column, customer_id, group_id, mend } = difference;
      const field = column === null ? table : `${table}.${column}`;
      const [recorded, expected] = [cell(difference.actual), cell(difference.expected)];
      const row = Object.values(difference.key).join(' / ');
      const message =
        column === null
          ? `${table} ${difference.kind === 'missing' ? 'lacks the' : 'has an extra'} row ${row}`
          : `${field} is ${recorded} in the row ${row}, and should be ${expected}`;
      findings.add({ ...nowhere, customer_id, group_id, field, recorded, expected, message, mend });
    }
  } catch (error) {
    if (isLedgerError(error, 'LEDGER_UNAVAILABLE')) throw error;
    findings.add({
      ...{ ...nowhere, customer_id: null, group_id: null, field: 'tables', recorded: null, expected: null },
      message: `The tables could not be compared with the log. ${messageOf(error)}`,
      mend: 'fund-ledger status, and then fund-ledger rebuild if it names no store that is down',
    });
  }
}

function cell(value: unknown): string | null {
  if (value === null || value === undefined) return null;
  return typeof value === 'string' ? value : JSON.stringify(value);
}
