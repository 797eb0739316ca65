import { validationFailed, type LedgerError } from '../../../domain/errors.js';

const MAX_PROBLEMS = 20;
const MAX_QUOTED_LENGTH = 40;

/** Why one cell cannot be read. The reader adds the row, the column and the value. */
export class CellProblem extends Error {}

/** Gathers what is wrong with a file, so that one attempt shows several mistakes. */
export class Problems {
  readonly #found: { field: string; row: number; column: string | null; message: string }[] = [];

  /** Throws once there are enough to be going on with. */
  add(row: number, column: string | null, message: string): void {
    const field = column === null ? `row ${row}` : `row ${row}, column ${column}`;
    this.#found.push({ field, row, column, message });
    if (this.#found.length >= MAX_PROBLEMS) this.throwIfAny();
  }

  throwIfAny(): void {
    if (this.#found.length > 0) throw validationFailed(...this.#found.sort((a, b) => a.row - b.row));
  }
}

export function fileProblem(message: string): LedgerError {
  return validationFailed({ field: 'file', message });
}

/** A user's text for a message: short, and with its control characters escaped. */
export function quoted(value: string | number | boolean): string {
  const text = String(value);
  return JSON.stringify(text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text);
}
