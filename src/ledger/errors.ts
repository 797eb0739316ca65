import { LedgerError } from '../domain/errors.js';
import { LogStoppedError, LogUnavailableError, StreamDeletedError } from '../stores/log/event-log.js';

export function busy(): LedgerError {
  return new LedgerError(
    'BUSY',
    'The ledger has more requests than it can serve now. Retry shortly, with the same key.',
  );
}

/** Gives a failure of the log its error code. Any other error is passed on as it is. */
export function unavailable(error: unknown): Error {
  const reason = error instanceof LogUnavailableError ? error.cause : error;
  if (reason instanceof StreamDeletedError) {
    const message = `${reason.message} Undo the deletion, or restore the log from a backup.`;
    return new LedgerError('STREAM_UNREADABLE', message);
  }
  if (!(error instanceof LogUnavailableError)) return error as Error;
  const stop = [error, reason].find((each) => each instanceof LogStoppedError);
  if (stop) return new LedgerError('LEDGER_UNAVAILABLE', stop.message, {}, { cause: error });
  const message =
    'The event log is unreachable or its disk is full. It is safe to send the same request again, with the same key.';
  return new LedgerError('LEDGER_UNAVAILABLE', message, {}, { cause: error });
}

export function throwUnavailable(error: unknown): never {
  throw unavailable(error);
}
