import { LedgerError } from '../domain/errors.js';
import { LogUnavailableError } from '../log/event-log.js';

export function busy(): LedgerError {
  return new LedgerError(
    'BUSY',
    'The ledger has more requests than it can serve now. Retry shortly, with the same key.',
  );
}

/** Gives a failure of the log its error code. Any other error is passed on as it is. */
export function unavailable(error: unknown): Error {
  if (!(error instanceof LogUnavailableError)) return error as Error;
  const message =
    'The event log is unreachable or its disk is full. It is safe to send the same request again, with the same key.';
  return new LedgerError('LEDGER_UNAVAILABLE', message, {}, { cause: error });
}
