import { z } from 'zod';
import { dateField, idField } from '../../domain/fields.js';
import { messageSchema } from '../../domain/issues.js';
import { planField, shownPlanField } from '../imports/held-to-plan.js';
import { namedFundsField } from '../imports/named-funds.js';

const text = z.string();

export const readRequestSchema = z.strictObject({
  /** Index files, data files, or folders that hold them. */
  paths: z.array(text.min(1)).min(1),
  dry_run: z.boolean().default(false),
  plan: planField,
});

export const writeRequestSchema = z.strictObject({
  date: dateField.describe('The confirmation day.'),
  distributor: idField,
  folder: text.min(1),
});

export interface Progress {
  readonly onProgress?: ((done: number, total: number) => void) | undefined;
}

export const readReportSchema = z.object({
  dry_run: z.boolean(),
  plan: shownPlanField,
  funds: namedFundsField,
  files: z.array(z.object({ name: text, type: text, distributor_id: text, date: text, records: z.int() })),
  records: z.int(),
  accepted: z.int(),
  refused: z.int(),
  /** Answered by an earlier reading. */
  repeated: z.int(),
  /** Not answered yet. Reading the file again tries them again. */
  waiting: z.int(),
  /** The days whose files have this reading's answers. */
  confirm_dates: z.array(text),
  /** The first 100 that were refused, and the first 100 that wait, which have no return code. */
  problems: z.array(
    z.object({
      file: text,
      line: z.int(),
      application_number: text,
      return_code: text.nullable(),
      message: text,
      message_i18n: messageSchema,
    }),
  ),
  warnings: z.array(text),
  warnings_i18n: z.array(messageSchema),
});

export const writeReportSchema = z.object({
  date: text,
  distributor_id: text,
  version: text,
  /** In the order in which they took their names. An index counts its files. */
  files: z.array(z.object({ name: text, records: z.int() })),
});

export type ReadReport = z.output<typeof readReportSchema>;
export type WriteReport = z.output<typeof writeReportSchema>;
