import { CommanderError } from 'commander';
import { LedgerError, messageOf } from '../domain/errors.js';
import { isJsonOutput, note, print } from './output.js';

/** Set as `process.exitCode`, so that output is flushed and the ledger is closed first. */
export const EXIT = { done: 0, refused: 1, usage: 2, unknown: 3 } as const;

interface Failure {
  readonly error_code: string;
  readonly message: string;
}

/** The body that the HTTP API gives for the same error. */
export function failureOf(error: unknown): Failure {
  if (error instanceof LedgerError)
    return { error_code: error.code, message: error.message, ...error.details };
  return { error_code: 'INTERNAL_ERROR', message: messageOf(error) };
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
