import { Failure } from '../messages/failure.js';
import type { Message } from '../messages/message.js';
import { fieldNamed } from '../messages/render.js';
import { worded, type Told } from '../messages/worded.js';
import { say as text } from '../messages/wording.js';
import { say } from './wording.js';

/** Every way in which the ledger declines a request. */
export type ErrorCode =
  | 'SAME_PRODUCT'
  | 'PRODUCT_NOT_REDEEMABLE'
  | 'PRODUCT_NOT_SUBSCRIBABLE'
  | 'CROSS_ENTITY_NOT_SUPPORTED'
  | 'INSUFFICIENT_SHARES'
  | 'BELOW_MIN_QTY'
  | 'TOO_MANY_LOTS'
  | 'PURCHASE_LIMIT_EXCEEDED'
  | 'IMMEDIATE_NOT_ALLOWED'
  | 'AUTH_REQUIRED'
  | 'AUTH_INVALID_TOKEN'
  | 'AUTH_TOKEN_EXPIRED'
  | 'AUTH_AGENT_TYPE_REQUIRED'
  | 'AUTH_FORBIDDEN'
  | 'SUITABILITY_BLOCKED'
  | 'CUSTOMER_NOT_FOUND'
  | 'PRODUCT_NOT_FOUND'
  | 'DISTRIBUTOR_NOT_FOUND'
  | 'GROUP_NOT_FOUND'
  | 'ALERT_NOT_FOUND'
  | 'FREEZE_NOT_FOUND'
  | 'NOT_FOUND'
  | 'LOT_CONFLICT'
  | 'STATE_CONFLICT'
  | 'DAY_CLOSED'
  | 'QUOTE_CHANGED'
  | 'ACCOUNT_FROZEN'
  | 'ACCOUNT_CLOSED'
  | 'PRECONDITION_FAILED'
  | 'TOO_LARGE'
  | 'VALIDATION_FAILED'
  | 'IDEMPOTENCY_KEY_REUSED'
  | 'RATE_LIMITED'
  | 'FEE_RULE_MISSING'
  | 'STREAM_UNREADABLE'
  | 'INTERNAL_ERROR'
  | 'NAV_NOT_READY'
  | 'CALENDAR_NOT_COVERED'
  | 'POLICY_MISMATCH'
  | 'CLOCK_BEHIND'
  | 'BUSY'
  | 'PROJECTION_BEHIND'
  | 'IDEMPOTENCY_UNAVAILABLE'
  | 'LEDGER_UNAVAILABLE'
  /** The append may or may not be stored. Trades report this as `status: "processing"` instead. */
  | 'OUTCOME_UNKNOWN';

/** The reason says what to do. `details` are shown to the caller beside it. */
export class LedgerError extends Failure {
  override readonly name = 'LedgerError';

  constructor(
    readonly code: ErrorCode,
    reason: Message,
    readonly details: Readonly<Record<string, unknown>> = {},
    options?: ErrorOptions,
  ) {
    super(reason, options);
  }
}

export function isLedgerError(error: unknown, code: ErrorCode): error is LedgerError {
  return error instanceof LedgerError && error.code === code;
}

export interface FieldProblem {
  readonly field: string;
  readonly message: Message;
  /** What the reason calls the field, if not by its name, such as a row of a file. */
  readonly label?: Message;
}

/** One of the `fields` in the details of `VALIDATION_FAILED`. */
export type FieldDetail = { readonly field: string } & Told;

export function validationFailed(...problems: FieldProblem[]): LedgerError {
  return fieldsRefused(problems);
}

export function fieldsRefused(problems: readonly FieldProblem[], details?: object): LedgerError {
  const clauses = problems.map(({ field, label = fieldNamed(field), message }) =>
    text.about({ subject: label, problem: message }),
  );
  const fields = problems.map(({ label: _, message, ...where }) => ({
    ...where,
    ...worded({ message }),
  }));
  return new LedgerError('VALIDATION_FAILED', text.clauses({ clauses }), { fields, ...details });
}

export function customerNotFound(customer_id: string): LedgerError {
  return new LedgerError('CUSTOMER_NOT_FOUND', say.customerNotFound({ customer_id }));
}

export function groupNotFound(group_id: string): LedgerError {
  return new LedgerError('GROUP_NOT_FOUND', say.groupNotFound({ group_id }));
}

export function keyReused(key: string): LedgerError {
  return new LedgerError('IDEMPOTENCY_KEY_REUSED', say.keyReused({ key }), { client_request_id: key });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
