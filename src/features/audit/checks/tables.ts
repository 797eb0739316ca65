import { isLedgerError, messageOf } from '../../../domain/errors.js';
import type { TableDifference } from '../../../stores/tables/compare/index.js';
import type { Findings } from '../findings.js';

/** Tables that cannot be compared have not been shown to be right, and must not hide what the log showed. */
export async function checkTables(
  findings: Findings,
  compare: () => Promise<Iterable<TableDifference> | AsyncIterable<TableDifference>>,
  { isLogSound = findings.count === 0 } = {},
): Promise<void> {
  const nowhere = { check: 'table', stream: null, revision: null } as const;
  // Repair and rebuild copy the log, and would wipe out what the tables still show of the truth.
  const logFirst = isLogSound ? undefined : 'nothing yet: settle what is wrong in the log first';
  try {
    for await (const difference of await compare()) {
      const { table, column, customer_id, group_id } = difference;
      const mend = logFirst ?? difference.mend;
      const field = column === null ? table : `${table}.${column}`;
      const [recorded, expected] = [cell(difference.actual), cell(difference.expected)];
      const message = `${field} ${whatIsWrong(difference)}`;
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

function whatIsWrong({ key, kind, column, actual, expected }: TableDifference): string {
  const row = Object.values(key).join(' / ');
  if (row === '') return `cannot be compared: ${actual}`;
  if (column !== null) return `is ${actual} in the row ${row}, and should be ${expected}`;
  if (kind === 'different') return `has other sums for ${row} than the log gives`;
  return `${kind === 'missing' ? 'lacks the' : 'has an extra'} row ${row}`;
}

function cell(value: TableDifference['actual']): string | null {
  return value === null ? null : String(value);
}
