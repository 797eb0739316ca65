import { LedgerError } from '../../../domain/errors.js';

/** Refuses an exchange file. `field` is a field of a record, or what a line of the header holds. */
export function fileProblem(
  file: string,
  line: number,
  field: string | undefined,
  message: string,
): LedgerError {
  const place = field === undefined ? `${file}, line ${line}` : `${file}, line ${line}, ${field}`;
  return new LedgerError('VALIDATION_FAILED', `${place}: ${message}`, { file, line, field });
}
