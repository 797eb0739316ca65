import { z } from 'zod';
import { dateField, idField, nameField } from '../../domain/fields.js';
import { stoppedAccountSchema } from '../../stores/tables/queries/items.js';
import { planField, shownPlanField } from './held-to-plan.js';
import { namedFundsField } from './named-funds.js';
import { readingShape } from './reading-options.js';
import { warningsShape } from './sheet/warnings.js';

export const IMPORT_KINDS = [
  'products',
  'fees',
  'subscription-fees',
  'navs',
  'dividends',
  'splits',
  'income',
  'distributors',
  'customers',
  'lots',
  'holdings',
  'adjustments',
  'freezes',
  'dividend-methods',
  'calendar',
  'watchlist',
] as const;

export type ImportKind = (typeof IMPORT_KINDS)[number];

/** Orders are submitted and not imported, but their file has a template too. */
export const FILE_KINDS = [...IMPORT_KINDS, 'orders'] as const;

export type FileKind = (typeof FILE_KINDS)[number];

export const importOptionsSchema = z.strictObject({
  kind: z.enum(IMPORT_KINDS),
  /** For the audit log. */
  fileName: nameField.optional(),
  /** The fund of a file of NAVs, dividends, splits or income that names none. */
  product: idField.optional(),
  /** The distributor of the rows that name none, in a file about holdings. */
  distributor: idField.optional(),
  /** The `confirmed_at` of the `holdings` rows that have none. */
  heldSince: dateField.optional(),
  dryRun: z.boolean().default(false),
  plan: planField,
  /** Consent to changing a NAV or a row of income that is already recorded. */
  correct: z.boolean().default(false),
  /** Consent to what looks like a slip. The refusal says when it would help. */
  force: z.boolean().default(false),
  /** The calendar lists the days on which the market is open, and it is closed on those between. */
  tradingDays: z.boolean().optional(),
  ...readingShape,
});

export type ImportOptions = z.output<typeof importOptionsSchema>;

export type KindOption = 'product' | 'distributor' | 'heldSince' | 'tradingDays';

export type OnImportProgress = (done: number, total: number, stage: 'checking' | 'storing') => void;

const text = z.string();

/** What the holder is owed: what the trade would have given at the right NAVs, less what it gave. */
const affectedTradeSchema = z.object({
  group_id: text,
  customer_id: text,
  /** `dividend` for a reinvestment, whose `trade_date` is the ex-date. */
  trade_type: text,
  trade_date: text,
  /** In the shares that any later split has left. */
  shares_difference: text,
  cash_difference: text,
  /** Shares that can no longer be taken back. They are not in `shares_difference`: their value is in the cash. */
  shares_as_cash: text,
  /** The part of `shares_difference` that no adjustment can take yet, since it is reserved or frozen. */
  shares_waiting: text,
});

const adjustmentRowSchema = z.object({
  adjustment_id: text,
  customer_id: text,
  product_id: text,
  qty: text,
  date: text,
  reason: text,
  lot_id: text.nullable(),
  cost_amount: text,
  group_id: text,
  distributor_id: text,
  confirmed_at: text.nullable(),
});

export const ADJUSTMENT_COLUMNS = adjustmentRowSchema.keyof().options;

const overwriteSchema = z.object({
  product_id: text.nullable(),
  subject_id: text
    .nullable()
    .describe('The customer, distributor or watch-list entry, or the type of holder that a fee is for.'),
  name: text
    .nullable()
    .describe('As it is stored: of that customer, distributor or entry, or else of the fund.'),
  date: text.nullable().describe('The day that the value is for, or from which it applies.'),
  column: text.describe("The column's English name."),
  old_value: text.nullable().describe('What is stored.'),
  new_value: text.nullable().describe('What takes its place.'),
});

export type Overwrite = z.output<typeof overwriteSchema>;

export const importReportSchema = z.object({
  kind: z.enum(IMPORT_KINDS),
  dry_run: z.boolean(),
  rows: z.int(),
  changed: z.int(),
  unchanged: z.int(),
  plan: shownPlanField,
  funds: namedFundsField,
  overwritten: z.int().describe('How many stored values the file replaces.'),
  overwrites: z.array(overwriteSchema).describe('The first 1,000 of those, old beside new.'),
  ...warningsShape,
  /** The first rows, as they were read. */
  preview: z.array(z.record(text, z.unknown())),
  /** Only for a calendar: the orders, pending or priced, whose dates or lots moved past its new closures. */
  moved_orders: z.int().optional(),
  /** Trades and reinvestments priced at a NAV that the file corrects. */
  affected_trades: z.array(affectedTradeSchema),
  /** The rows of an `adjustments` file that would put their shares right. */
  adjustments: z.array(adjustmentRowSchema),
  /** Accounts that cannot be read, whose trades both lists may lack. */
  stopped_accounts: z.array(stoppedAccountSchema),
});

export type ImportReport = z.output<typeof importReportSchema>;
export type CorrectionImpact = Pick<ImportReport, 'affected_trades' | 'adjustments' | 'stopped_accounts'>;
