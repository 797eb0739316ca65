import { CommanderError } from 'commander';
import { errorBody, type ErrorBody } from '../answers/failures.js';
import { LedgerError, messageOf } from '../domain/errors.js';
import { isJsonOutput, note, print } from './output.js';

/** Set as `process.exitCode`, so that output is flushed and the ledger is closed first. */
export const EXIT = { done: 0, refused: 1, usage: 2, unknown: 3 } as const;

/** The API's error body. A fault keeps its own message, since the operator has no other log to look in. */
export function failureOf(error: unknown): ErrorBody {
  return errorBody(
    error instanceof LedgerError ? error : new LedgerError('INTERNAL_ERROR', messageOf(error)),
  );
}

export function reportFailure(error: unknown): void {
  if (error instanceof CommanderError) {
    // Commander has printed its message, or the help.
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.usage;
    return;
  }
  const failure = failureOf(error);
  process.exitCode = failure.error_code === 'OUTCOME_UNKNOWN' ? EXIT.unknown : EXIT.refused;
  note(error instanceof LedgerError ? `${error.code}: ${error.message}` : `error: ${failure.message}`);
  if (isJsonOutput()) print(failure, () => '');
  if (process.env.LOG_LEVEL === 'debug' && error instanceof Error) note(error.stack ?? '');
}
