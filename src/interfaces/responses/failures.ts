import { LedgerError, type FieldDetail } from '../../domain/errors.js';
import { worded, type Told } from '../../messages/worded.js';
import type { Logger } from '../../process/logger.js';
import { say } from '../http/wording.js';

// How a failure is shown and logged, by every interface.

/** A fault's own message may hold anything, so the caller gets only the way to find it. */
export function ledgerErrorOf(thrown: unknown): LedgerError {
  if (thrown instanceof LedgerError) return thrown;
  return new LedgerError('INTERNAL_ERROR', say.internalError(), {}, { cause: thrown });
}

export interface ErrorBody extends Told {
  readonly error_code: string;
  readonly fields?: readonly FieldDetail[];
  readonly trace_id?: string;
}

export function errorBody({ code, reason, details }: LedgerError, traceId?: string): ErrorBody {
  const processing = code === 'OUTCOME_UNKNOWN' ? { status: 'processing' } : undefined;
  return { ...details, ...processing, error_code: code, ...worded({ message: reason }), trace_id: traceId };
}

/** The message stays out of the log, because it may quote a customer's name. */
export function logRefusal(logger: Logger, { code, cause }: LedgerError, fields: object): void {
  const line = { ...fields, error_code: code };
  if (code === 'INTERNAL_ERROR' || code === 'STREAM_UNREADABLE') {
    logger.error({ ...line, cause: cause instanceof Error ? cause.stack : cause }, 'request failed');
  } else if (cause instanceof Error) logger.warn({ ...line, cause: cause.message }, 'request refused');
  else logger.info(line, 'request refused');
}
