import type { RawCell } from './columns.js';

/** Stands for a formula whose result the workbook does not hold. */
export const UNCALCULATED = '#UNCALCULATED!';

const ERROR_VALUE = /^#(N\/A|DIV\/0!|[A-Z]+[!?]|GETTING_DATA)$/;

/** What a spreadsheet shows in place of a value, such as `#N/A` or `#REF!`. */
export function isErrorValue(cell: RawCell | null | undefined): boolean {
  return typeof cell === 'string' && ERROR_VALUE.test(cell.trim());
}
