import { z } from 'zod';
import { idField } from '../../domain/fields.js';
import { messageSchema } from '../../domain/issues.js';
import { DEALINGS } from '../../domain/kinds/trade/requests.js';
import { planField, shownPlanField } from '../imports/held-to-plan.js';
import { namedFundsField } from '../imports/named-funds.js';
import { readingShape } from '../imports/reading-options.js';
import { warningsShape } from '../imports/sheet/warnings.js';

export const submissionOptionsSchema = z.strictObject({
  /** It has no default, since the wrong one deals at the wrong price. */
  dealing: z.enum(DEALINGS),
  /** The distributor of the rows that name none. */
  distributor: idField.optional(),
  dryRun: z.boolean().default(false),
  plan: planField,
  ...readingShape,
});

export type SubmissionOptions = z.output<typeof submissionOptionsSchema>;

const text = z.string();

/** A refused row also has the details of its error. */
const rowOutcomeSchema = z.looseObject({
  row: z.int(),
  customer_id: text,
  client_request_id: text,
  distributor_id: text,
  trade_type: text,
  from_product_id: text.nullable(),
  to_product_id: text.nullable(),
  requested_qty: text.nullable(),
  requested_amount: text.nullable(),
  status: text.describe("The group's status, `processing` if it is not known yet, or `refused`."),
  replayed: z.boolean().optional(),
  group_id: text.optional(),
  trade_date: text.optional(),
  error_code: text.optional(),
  message: text.optional(),
  message_i18n: messageSchema.optional(),
});

export const submissionReportSchema = z.object({
  dry_run: z.boolean(),
  plan: shownPlanField,
  rows: z.int(),
  accepted: z.int(),
  repeated: z.int().describe('Rows that an earlier submission stored.'),
  refused: z.int(),
  unknown: z.int().describe('Rows that may or may not be stored. Submit the same file again.'),
  unsent: z.int().describe('Rows that were not tried, since the ledger failed. Submit the same file again.'),
  funds: namedFundsField,
  ...warningsShape,
  results: z.array(rowOutcomeSchema),
});

export type RowOutcome = z.output<typeof rowOutcomeSchema>;
export type SubmissionReport = z.output<typeof submissionReportSchema>;
export type Submitted = Pick<
  SubmissionReport,
  'rows' | 'accepted' | 'repeated' | 'refused' | 'unknown' | 'unsent' | 'results'
>;
