import { LedgerError } from '../domain/errors.js';
import { LogStoppedError, LogUnavailableError, StreamDeletedError } from '../stores/log/event-log.js';
import { say } from './wording.js';

export function busy(): LedgerError {
  return new LedgerError('BUSY', say.busy());
}

/** Gives a failure of the log its error code. Any other error is passed on as it is. */
export function unavailable(error: unknown): Error {
  const reason = error instanceof LogUnavailableError ? error.cause : error;
  if (reason instanceof StreamDeletedError) {
    const message = say.undoDeletion({ cause: reason.reason });
    return new LedgerError('STREAM_UNREADABLE', message);
  }
  if (!(error instanceof LogUnavailableError)) return error as Error;
  const stop = [error, reason].find((each) => each instanceof LogStoppedError);
  if (stop) return new LedgerError('LEDGER_UNAVAILABLE', stop.reason, {}, { cause: error });
  const message = say.logUnreachable();
  return new LedgerError('LEDGER_UNAVAILABLE', message, {}, { cause: error });
}

export function throwUnavailable(error: unknown): never {
  throw unavailable(error);
}
