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

/** The message says what to do. `details` are shown to the caller beside it. */
export class LedgerError extends Error {
  override readonly name = 'LedgerError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details: Readonly<Record<string, unknown>> = {},
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function isLedgerError(error: unknown, code: ErrorCode): error is LedgerError {
  return error instanceof LedgerError && error.code === code;
}

export interface FieldProblem {
  readonly field: string;
  readonly message: string;
}

export function validationFailed(...fields: FieldProblem[]): LedgerError {
  const message = fields.map((problem) => `${problem.field}: ${problem.message}`).join('; ');
  return new LedgerError('VALIDATION_FAILED', message, { fields });
}

export function customerNotFound(customerId: string): LedgerError {
  return new LedgerError('CUSTOMER_NOT_FOUND', `There is no customer ${customerId}. Open the account first.`);
}

export function groupNotFound(groupId: string): LedgerError {
  return new LedgerError('GROUP_NOT_FOUND', `There is no group ${groupId}. Check the id.`);
}

export function keyReused(key: string): LedgerError {
  const message = `The key ${key} belongs to a different request. Give this one a new key.`;
  return new LedgerError('IDEMPOTENCY_KEY_REUSED', message, { client_request_id: key });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
