import { LedgerError } from '../../../domain/errors.js';
import type { Message } from '../../../messages/message.js';

export const MIB = 1024 * 1024;

export const MAX_FILE_BYTES = 256 * MIB;
export const MAX_ROWS = 3_000_000;
export const MAX_ROW_BYTES = 64 * 1024;
/** As many as a spreadsheet has. */
export const MAX_COLUMNS = 16_384;
/** Wide rows come in smaller batches, of about this many cells. */
export const BATCH_CELLS = 100_000;

/** JSON and workbooks are parsed whole, so they get less room than CSV, which streams. */
export const MAX_JSON_BYTES = 32 * MIB;
export const MAX_WORKBOOK_BYTES = 32 * MIB;
export const MAX_UNPACKED_BYTES = 128 * MIB;
/** From A1 to the last row and column that hold a value, over all sheets. */
export const MAX_WORKBOOK_CELLS = 10_000_000;
/** The heap that reading may take grows with the unpacked size, so a small file that swells is stopped early. */
export const MIN_WORKBOOK_HEAP_MIB = 64;
export const WORKBOOK_HEAP_PER_BYTE = 40;
export const MAX_WORKBOOK_HEAP_MIB = 512;
export const MAX_WORKBOOK_SECONDS = 120;

/** How far down the header may be. */
export const MAX_TITLE_ROWS = 50;

export function tooLarge(message: Message): LedgerError {
  return new LedgerError('TOO_LARGE', message);
}
