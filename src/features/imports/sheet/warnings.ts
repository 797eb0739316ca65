import { z } from 'zod';
import { messageSchema } from '../../../domain/issues.js';
import type { Message } from '../../../messages/message.js';
import { worded } from '../../../messages/worded.js';
import type { Headings } from './problems.js';
import { spotSchema, type Spot } from './spot.js';
import { say } from './wording.js';

const MAX_WARNINGS = 50;

export const warningsShape = {
  warnings: z.array(z.string()).describe('What is worth a look, though it does not stop the file.'),
  warnings_i18n: z.array(messageSchema),
  warning_details: z
    .array(spotSchema.extend({ message: z.string(), message_i18n: messageSchema }))
    .describe('The same warnings, each with its row and column apart.'),
};

export type WarningsReport = z.output<z.ZodObject<typeof warningsShape>>;

/** Gathers what is worth a look in a file, each thing once. */
export class Warnings {
  readonly #seen = new Set<string>();
  readonly #listed: (Spot & { message: Message })[] = [];

  constructor(private readonly headings: Headings = new Map()) {}

  /** In whole sentences. */
  ofFile(message: Message): void {
    this.#add({ row: null, column: null, heading: null, message });
  }

  /** A clause, like a row's problem. */
  ofRow(row: number, column: string | null, message: Message): void {
    this.#add({ row, column, heading: this.headings.get(column ?? '') ?? null, message });
  }

  report(): WarningsReport {
    const count = this.#seen.size - this.#listed.length;
    const rest = { row: null, column: null, heading: null, message: say.moreWarnings({ count }) };
    const all = count > 0 ? [...this.#listed, rest] : this.#listed;
    return {
      ...worded({
        warnings: all.map(({ row, message }) =>
          row === null ? message : say.warningOfRow({ row, warning: message }),
        ),
      }),
      warning_details: all.map(({ message, ...spot }) => ({ ...spot, ...worded({ message }) })),
    };
  }

  #add(warning: Spot & { message: Message }): void {
    const key = JSON.stringify([warning.row, warning.message]);
    if (this.#seen.has(key)) return;
    if (this.#seen.add(key).size <= MAX_WARNINGS) this.#listed.push(warning);
  }
}
