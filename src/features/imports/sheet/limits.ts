import { LedgerError } from '../../../domain/errors.js';

export const MIB = 1024 * 1024;

export const MAX_FILE_BYTES = 256 * MIB;
export const MAX_ROWS = 3_000_000;
export const MAX_ROW_BYTES = 64 * 1024;

/** JSON and workbooks are parsed whole, so they get less room than CSV, which streams. */
export const MAX_JSON_BYTES = 32 * MIB;
export const MAX_WORKBOOK_BYTES = 32 * MIB;
export const MAX_UNPACKED_BYTES = 128 * MIB;
export const MAX_WORKBOOK_HEAP_MIB = 512;
export const MAX_WORKBOOK_SECONDS = 120;

/** How far down the header may be. */
export const MAX_TITLE_ROWS = 50;

export function tooLarge(problem: string, remedy = 'Split it into several files.'): LedgerError {
  return new LedgerError('TOO_LARGE', `${problem}. ${remedy}`);
}
