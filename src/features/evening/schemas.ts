import { z } from 'zod';
import { SIGNED_STEPS } from '../../domain/catalog/events.js';
import { dateField, idField, keyField, nameField } from '../../domain/fields.js';
import { issueText } from '../../domain/issues.js';
import { actionViewSchema } from '../../ledger/actions.js';
import { stoppedAccountSchema, stuckTransferSchema } from '../../stores/tables/queries/items.js';
import { importReportSchema } from '../imports/schemas.js';
import { say } from './wording.js';

const text = z.string();

/** What fits one event. */
const MOST_DISTRIBUTORS = 2000;

/** In the order in which they are done. */
export const EVENING_STEPS = [
  'files_in',
  'navs',
  'actions',
  'run',
  'carry',
  'settlement',
  'files_out',
] as const;

export const eveningQuerySchema = z.strictObject({
  date: dateField
    .optional()
    .describe('The trade date. Default: the last trading day whose cut-off has passed.'),
});

const state = z
  .enum(['done', 'owed', 'waiting', 'none'])
  .describe('`waiting`: it cannot be done yet. `none`: there is nothing to do.');

const signed_off = z
  .object({
    actor: text.describe('Who signed it off.'),
    at: text.describe('When they did.'),
    note: text.nullable().describe('What they wrote.'),
    is_outdated: z
      .boolean()
      .describe('A fund has since been fixed, or given a dividend, a split or a carry, so it is owed again.'),
  })
  .nullable()
  .describe("An operator's word that it was done, which the ledger cannot see for itself.");

const distributors = z
  .array(
    z.object({
      distributor_id: text,
      name: text,
      orders: z.int().describe('Its orders of that date, without those that an earlier day deferred.'),
      signed_off,
    }),
  )
  .describe('Those that are active or have orders, without `direct`.');

const navsSchema = z.object({
  state,
  expected: z.int().describe('The funds that have shares, orders or something that goes ex.'),
  missing: z
    .array(
      z.object({
        product_id: text,
        orders: z.int().describe('The orders of that date that wait for it.'),
        due_on: text.describe('The evening that needs it. It is later for a fund that confirms later.'),
      }),
    )
    .describe('The funds that lack the NAV of that date.'),
  missing_income: z
    .array(z.object({ product_id: text, published_through: text.nullable().describe('Its last row.') }))
    .describe('The money funds whose income does not reach that date.'),
});

const runSchema = z.object({
  state,
  orders: z.record(text, z.int()).describe('How many of the orders of that date have each status.'),
  earlier_days: z
    .array(z.object({ date: text, orders: z.int().describe('How many are pending.') }))
    .describe('The earlier days that still have pending orders, which the run takes first.'),
  overdue_orders: z.int().describe('The pending orders of any date that are overdue.'),
  fixed_funds: z.int().describe('How many funds are fixed for that date.'),
  unfixed_funds: z.array(text).describe('The funds that have their NAV and are not fixed yet.'),
  ratios: z
    .array(z.object({ product_id: text, ratio: text }))
    .describe('The fixed ratio of each fund whose day was large, or is not paid in full.'),
});

const carrySchema = z.object({
  state,
  funds: z
    .array(
      z.object({
        product_id: text,
        carried_through: text.nullable().describe('The date of its last carry.'),
        is_finished: z.boolean().describe('False while that carry has not reached every holding.'),
        due_through: text
          .nullable()
          .describe('The date to carry through now: that of an unfinished carry, or the end of a month.'),
      }),
    )
    .describe('The funds that accrue income.'),
});

export const eveningSchema = z.object({
  date: text,
  is_trading_day: z.boolean().nullable().describe('Null if the calendar does not cover the date.'),
  takes_orders: z.boolean().describe('Its cut-off has not come, so it cannot be run yet.'),
  previous_date: text.describe('The trading day before.'),
  previous_is_unsigned: z
    .boolean()
    .describe('That day was run, and its settlement or files are not signed off.'),
  next_date: text.describe(
    'The trading day after: the value date of the settlement, and the date of the files.',
  ),
  is_done: z
    .boolean()
    .describe(
      'The calendar covers the date, no step is owed or waiting, and nothing else is listed as owed.',
    ),
  files_in: z.object({ state, distributors }).describe("Whether each distributor's files have all come."),
  navs: navsSchema.describe("The day's NAVs, and the money funds' income."),
  actions: z
    .object({ state, items: z.array(actionViewSchema) })
    .describe('What goes ex that day, and what went ex earlier and is not finished.'),
  run: runSchema.describe('The day-end run.'),
  carry: carrySchema.describe("The carry of the money funds' income."),
  settlement: z
    .object({ state, signed_off })
    .describe("Whether `next_date`'s settlement has gone to the custodians."),
  files_out: z
    .object({
      state,
      distributors,
      has_registrar_code: z.boolean().describe('Whether this server can write exchange files.'),
    })
    .describe('Whether each distributor has been sent its confirmations.'),
  corrections: z
    .array(
      z.object({ product_id: text, actor: text.describe('Who made the last.'), at: text.describe('When.') }),
    )
    .describe('The funds that have a corrected NAV which nobody has closed.'),
  stuck_transfers: z
    .array(stuckTransferSchema)
    .describe('The 10 oldest that have been in transit for a minute.'),
  stopped_accounts: z.array(stoppedAccountSchema),
});

export const signOffSchema = z
  .strictObject({
    date: dateField.describe("The evening's trade date."),
    step: z.enum(SIGNED_STEPS).describe('The step that was done outside the ledger.'),
    distributor_ids: z
      .array(idField)
      .max(MOST_DISTRIBUTORS)
      .default([])
      .describe('Whose files have come, or have been sent. A settlement takes none.'),
    note: nameField.optional().describe('For the audit log.'),
    withdraw: z.boolean().default(false).describe('Takes back a sign-off that was a mistake.'),
  })
  .refine(({ step, distributor_ids }) => (step === 'settlement') === (distributor_ids.length === 0), {
    path: ['distributor_ids'],
    message: issueText(say.needsDistributors()),
  });

export const correctionSchema = z.object({
  product_id: text,
  plan: text.describe('Give it when you close the correction, which is refused if any of this has changed.'),
  navs: z
    .array(
      z.object({
        nav_date: text,
        previous_nav: text.describe('What it was before these corrections.'),
        nav: text,
      }),
    )
    .describe('What has been corrected since the last closing. It is empty if nothing is open.'),
  cash_to_pay: text.describe('What the holders are owed in cash. The ledger cannot see whether it is paid.'),
  cash_to_collect: text.describe('What the holders owe in cash.'),
  waiting_trades: z.int().describe('Trades that have shares which no adjustment can take yet.'),
  pending_orders: z
    .int()
    .describe('Orders that will still get a wrong NAV, since their day was fixed at it.'),
  ...importReportSchema.pick({ affected_trades: true, adjustments: true, stopped_accounts: true }).shape,
});

export const closingSchema = z.strictObject({
  plan: keyField.describe('The `plan` of the correction, as you last saw it.'),
  note: nameField.optional().describe('For the audit log. It is needed while anything is left to adjust.'),
});

export type EveningQuery = z.input<typeof eveningQuerySchema>;
export type Evening = z.output<typeof eveningSchema>;
export type EveningStep = (typeof EVENING_STEPS)[number];
export type StepState = z.output<typeof state>;
export type SignOff = z.output<typeof signed_off>;
export type SignOffRequest = z.input<typeof signOffSchema>;
export type OpenCorrection = z.output<typeof correctionSchema>;
export type ClosingRequest = z.input<typeof closingSchema>;
