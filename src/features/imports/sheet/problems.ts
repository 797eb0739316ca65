import { fieldsRefused, type LedgerError } from '../../../domain/errors.js';
import { Failure } from '../../../messages/failure.js';
import type { Message } from '../../../messages/message.js';
import type { Spot } from './spot.js';
import { cell, say } from './wording.js';

const MAX_PROBLEMS = 20;
const MAX_QUOTED_LENGTH = 40;

/** The file's own header for each of the columns that it has. JSON has no header. */
export type Headings = ReadonlyMap<string, string>;

/** Why one cell cannot be read. The reader adds the row, the column and the value. */
export class CellProblem extends Failure {}

/** Gathers what is wrong with a file, so that one attempt shows several mistakes. */
export class Problems {
  readonly #found: (Spot & { row: number; field: string; label: Message; message: Message })[] = [];

  constructor(private readonly headings: Headings = new Map()) {}

  /** Throws once there are enough to be going on with. */
  add(row: number, column: string | null, message: Message): void {
    const field = column === null ? `row ${row}` : `row ${row}, column ${column}`;
    const label = column === null ? say.row({ row }) : say.cell({ row, column });
    const heading = this.headings.get(column ?? '') ?? null;
    this.#found.push({ field, row, column, heading, label, message });
    if (this.#found.length >= MAX_PROBLEMS) throw this.#refusal({ stopped_early: true });
  }

  throwIfAny(): void {
    if (this.#found.length > 0) throw this.#refusal();
  }

  #refusal(details?: object): LedgerError {
    return fieldsRefused(
      this.#found.sort((a, b) => a.row - b.row),
      details,
    );
  }
}

export function fileProblem(message: Message, details?: object): LedgerError {
  return fieldsRefused([{ field: 'file', label: say.file(), message }], details);
}

/** For a code that fits several funds or distributors. */
export function ambiguousCode(ids: readonly (string | Message)[]): CellProblem {
  return new CellProblem(cell.severalIds({ ids: ids.reduce((first, second) => cell.or({ first, second })) }));
}

/** A user's text for a message: short, and with its control characters escaped. */
export function quoted(value: string | number | boolean): string {
  const text = String(value);
  return JSON.stringify(text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text);
}
