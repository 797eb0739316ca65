import { z } from 'zod';
import { idField } from '../../domain/fields.js';
import { DEALINGS } from '../../domain/kinds/trade/requests.js';
import { readingShape } from '../imports/reading-options.js';

export const submissionOptionsSchema = z.strictObject({
  /** It has no default, since the wrong one deals at the wrong price. */
  dealing: z.enum(DEALINGS),
  /** The distributor of the rows that name none. */
  distributor: idField.optional(),
  ...readingShape,
});

export type SubmissionOptions = z.output<typeof submissionOptionsSchema>;

const text = z.string();

/** A refused row also has the details of its error. */
const rowOutcomeSchema = z.looseObject({
  row: z.int(),
  customer_id: text,
  client_request_id: text,
  status: text.describe("The group's status, `processing` if it is not known yet, or `refused`."),
  replayed: z.boolean().optional(),
  group_id: text.optional(),
  trade_date: text.optional(),
  error_code: text.optional(),
  message: text.optional(),
});

export const submissionReportSchema = z.object({
  rows: z.int(),
  accepted: z.int(),
  repeated: z.int().describe('Rows that an earlier submission stored.'),
  refused: z.int(),
  unknown: z.int().describe('Rows that may or may not be stored. Submit the same file again.'),
  unsent: z.int().describe('Rows that were not tried, since the ledger failed. Submit the same file again.'),
  warnings: z.array(text),
  results: z.array(rowOutcomeSchema),
});

export type RowOutcome = z.output<typeof rowOutcomeSchema>;
export type SubmissionReport = z.output<typeof submissionReportSchema>;
