import { z } from 'zod';
import type { Cell, Projection, Row, Table } from '../../../../projections/projection.js';
import { customerOfGroup } from '../../../domain/ids.js';
import { messageSchema } from '../../../domain/issues.js';
import { worded } from '../../../messages/worded.js';
import { mend } from '../mend-wording.js';

const cell = z.union([z.string(), z.number(), z.null()]);

export const tableDifferenceSchema = z.object({
  projection: z.string(),
  table: z.string(),
  key: z.record(z.string(), cell).describe('Empty if the whole table cannot be compared: `actual` says why.'),
  kind: z.enum(['missing', 'extra', 'different']),
  column: z.string().nullable().describe('Where a row is different. It has one entry for each such column.'),
  expected: cell,
  actual: cell,
  customer_id: z.string().nullable(),
  group_id: z.string().nullable(),
  mend: z.string().describe('The command that mends it.'),
  mend_i18n: messageSchema,
});

export type TableDifference = z.output<typeof tableDifferenceSchema>;

/** A row as the log gives it, and the group whose decision last wrote it. */
export interface ExpectedRow {
  readonly row: Row;
  readonly groupId: string;
}

/** Repair inserts and updates. It cannot delete, nor change an insert-only table. */
export function canRepair(table: Table, actual: Row | undefined): boolean {
  return actual === undefined || table.writes !== 'insert-only';
}

/** Between two rows with one key, either of which may be absent. */
export function differencesOf(
  projection: Projection,
  table: Table,
  expected: ExpectedRow | undefined,
  actual: Row | undefined,
): TableDifference[] {
  const changed = table.columns.filter((column) => expected?.row[column] !== actual?.[column]);
  if (changed.length === 0) return [];
  const row = expected?.row ?? actual ?? {};
  const tradeId = expected && customerOfGroup(expected.groupId) !== undefined ? expected.groupId : undefined;
  const groupId = tradeId ?? textOf(row.group_id ?? row.convert_group_id);
  const difference: TableDifference = {
    ...aboutTable(projection, table.name, expected ? 'missing' : 'extra'),
    key: Object.fromEntries(table.key.map((column) => [column, row[column] ?? null])),
    customer_id: textOf(row.customer_id ?? customerOfGroup(groupId ?? '')),
    group_id: groupId,
  };
  if (tradeId && canRepair(table, actual))
    Object.assign(difference, worded({ mend: mend.repair({ group_id: tradeId }) }));
  if (!expected || !actual) return [difference];
  return changed.map((column) => ({
    ...difference,
    kind: 'different',
    column,
    expected: row[column] ?? null,
    actual: actual[column] ?? null,
  }));
}

/** A difference that is about no row in particular. */
export function aboutTable(
  { name }: Projection,
  table: string,
  kind: TableDifference['kind'],
  actual: Cell = null,
): TableDifference {
  const unknown = { column: null, expected: null, actual, customer_id: null, group_id: null };
  return { projection: name, table, key: {}, kind, ...unknown, ...worded({ mend: mend.rebuild({ name }) }) };
}

const RISK_DATA = /^(risk_alert|risk_alert_rule|risk_check|audit_log)$/;

/** For a reader who may not know what an alert says. */
export function withoutRiskData(difference: TableDifference): TableDifference {
  const { rule, ...key } = difference.key;
  const showsCells = difference.column !== null && RISK_DATA.test(difference.table);
  return { ...difference, key, ...(showsCells && { expected: '(withheld)', actual: '(withheld)' }) };
}

function textOf(cell: Cell | undefined): string | null {
  return cell === undefined || cell === null ? null : String(cell);
}
