import { isLedgerError } from '../../../domain/errors.js';
import { reasonOf } from '../../../messages/failure.js';
import type { Message } from '../../../messages/message.js';
import { worded } from '../../../messages/worded.js';
import type { TableDifference } from '../../../stores/tables/compare/index.js';
import { mend } from '../../../stores/tables/mend-wording.js';
import type { Findings } from '../findings.js';
import { say as audit } from '../wording.js';
import { say } from './wording.js';

type Differences = Iterable<TableDifference> | AsyncIterable<TableDifference>;

const NOWHERE = { check: 'table', stream: null, revision: null } as const;

/** Tables that cannot be compared have not been shown to be right, and must not hide what the log showed. */
export async function checkTables(
  findings: Findings,
  compare: () => Differences | Promise<Differences>,
  isLogSound = findings.isLogSound,
): Promise<void> {
  // Repair and rebuild copy the log, and would wipe out what the tables still show of the truth.
  const logFirst = isLogSound ? undefined : mend.logFirst();
  try {
    for await (const difference of await compare()) {
      const { table, column, customer_id, group_id } = difference;
      const field = column === null ? table : `${table}.${column}`;
      const [recorded, expected] = [cell(difference.actual), cell(difference.expected)];
      const message = audit.ofField({ field, problem: whatIsWrong(difference) });
      const told = worded({ message, mend: logFirst ?? difference.mend_i18n });
      findings.add({ ...NOWHERE, customer_id, group_id, field, recorded, expected, ...told });
    }
  } catch (error) {
    if (isLedgerError(error, 'LEDGER_UNAVAILABLE')) throw error;
    reportUncompared(findings, reasonOf(error));
  }
}

export function reportUncompared(findings: Findings, cause: Message): void {
  findings.add({
    ...NOWHERE,
    customer_id: null,
    group_id: null,
    field: 'tables',
    recorded: null,
    expected: null,
    ...worded({ message: say.tablesNotCompared({ cause }), mend: mend.statusThenRebuild() }),
  });
}

function whatIsWrong({ key, kind, column, actual, expected }: TableDifference): Message {
  const row = Object.values(key).join(' / ');
  if (row === '') return say.notComparable({ cause: actual });
  if (column !== null) return say.wrongCell({ actual: String(actual), row, expected: String(expected) });
  if (kind === 'different') return say.wrongSums({ row });
  return (kind === 'missing' ? say.lacksRow : say.extraRow)({ row });
}

function cell(value: TableDifference['actual']): string | null {
  return value === null ? null : String(value);
}
