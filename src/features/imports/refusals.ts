import { fieldsRefused, LedgerError, type ErrorCode, type FieldDetail } from '../../domain/errors.js';
import type { Some } from '../../domain/slices.js';
import type { Message } from '../../messages/message.js';
import type { Numbered } from './rows.js';
import type { Problems } from './sheet/index.js';

/** The details by which a refusal names one of several rows. */
const ROW_KEYS = ['lot_id', 'date', 'effective_from'] as const;

export type RefusableRow = Numbered & Partial<Record<(typeof ROW_KEYS)[number], string>>;

const COLUMN_AT_FAULT: Partial<Record<ErrorCode, string>> = {
  CUSTOMER_NOT_FOUND: 'customer_id',
  ACCOUNT_CLOSED: 'customer_id',
  PRODUCT_NOT_FOUND: 'product_id',
  DISTRIBUTOR_NOT_FOUND: 'distributor_id',
  INSUFFICIENT_SHARES: 'qty',
  IDEMPOTENCY_KEY_REUSED: 'client_request_id',
};

/** Puts a refusal by the rules on the row and the column that it is about. */
export function noteRefusal(problems: Problems, rows: Some<RefusableRow>, error: LedgerError): void {
  const { code, details, reason } = error;
  const named = rows.find((row) =>
    ROW_KEYS.some((key) => row[key] !== undefined && row[key] === details[key]),
  );
  const [field] = (details.fields ?? []) as FieldDetail[];
  const dated = code === 'CALENDAR_NOT_COVERED' && ['ex_date', 'date'].find((name) => name in rows[0]);
  const column = field?.field ?? COLUMN_AT_FAULT[code] ?? (dated || (named?.lot_id ? 'lot_id' : null));
  const { row } = named ?? rows.find((each) => column !== null && column in each) ?? rows[0];
  problems.add(row, column, field?.message_i18n ?? reason);
}

/** What the rules make of some rows, or nothing if they refuse them. */
export function unlessRefused<Value>(
  problems: Problems,
  rows: Some<RefusableRow>,
  decide: () => Value[],
): Value[] {
  try {
    return decide();
  } catch (error) {
    if (!(error instanceof LedgerError)) throw error;
    noteRefusal(problems, rows, error);
    return [];
  }
}

/** A refusal of one column, in the row that `which` names. */
export function rowRefused(
  field: string,
  message: Message,
  which: Partial<Record<(typeof ROW_KEYS)[number], string | null>>,
): LedgerError {
  return fieldsRefused([{ field, message }], which);
}
