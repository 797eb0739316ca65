import { CommanderError } from 'commander';
import { errorBody, type ErrorBody } from '../responses/failures.js';
import { LedgerError } from '../../domain/errors.js';
import { reasonOf } from '../../messages/failure.js';
import { say as text } from '../../messages/wording.js';
import { rowProblems } from './file-reports.js';
import { invocation, terminal } from './invocation.js';
import { note, print, printFailure } from './output.js';
import { say } from './wording.js';

/** Set as the terminal's `exitCode`, so that output is flushed and the ledger is closed first. */
export const EXIT = { done: 0, refused: 1, usage: 2, unknown: 3, unprinted: 4 } as const;

/** Has the last word on the exit code, since a lost result must pass neither for a whole one nor for a refusal. */
export function reportLostResult(): void {
  const failure = printFailure();
  if (!failure || invocation.wasRefused) return;
  if (terminal.exitCode !== EXIT.unknown) terminal.exitCode = EXIT.unprinted;
  note(say.resultLost({ cause: reasonOf(failure), advice: invocation.rerunAdvice ?? say.safeToRerun() }));
}

/** The API's error body. A fault keeps its own message, since the operator has no other log to look in. */
function failureOf(error: unknown): ErrorBody {
  return errorBody(error instanceof LedgerError ? error : new LedgerError('INTERNAL_ERROR', reasonOf(error)));
}

export function reportFailure(error: unknown): void {
  if (error instanceof CommanderError) {
    // Commander has printed its message, or the help.
    terminal.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.usage;
    return;
  }
  const failure = failureOf(error);
  invocation.wasRefused = true;
  terminal.exitCode = failure.error_code === 'OUTCOME_UNKNOWN' ? EXIT.unknown : EXIT.refused;
  const message = rowProblems(failure) ?? failure.message_i18n;
  note(
    error instanceof LedgerError
      ? text.about({ subject: error.code, problem: message })
      : say.error({ message }),
  );
  if (invocation.isJson) print(failure, () => '');
  if (terminal.env.LOG_LEVEL === 'debug' && error instanceof Error) note(error.stack ?? '');
}
