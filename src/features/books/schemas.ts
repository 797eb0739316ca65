import { z } from 'zod';
import type { PostingKind } from '../../domain/account/postings.js';
import { HOLDER_TYPES } from '../../domain/catalog/events.js';
import { dateField } from '../../domain/fields.js';
import { pageFields } from '../../domain/paging.js';
import { sourceField } from '../audit/schemas.js';

const text = z.string();

const TRADE_KINDS = ['subscribe', 'redeem', 'convert_in', 'convert_out', 'forced_redeem'] as const;

/** The movements in which money changes hands, in the order of a settlement's lines. */
export const PAYMENT_KINDS = [...TRADE_KINDS, 'dividend', 'income', 'reversal'] as const;

const MOVEMENT_KINDS = [
  ...PAYMENT_KINDS,
  'opening',
  'adjustment',
  'split',
  'transfer_in',
  'transfer_out',
] as const satisfies PostingKind[];

export const statementItemSchema = z.object({
  date: text,
  kind: z.enum(MOVEMENT_KINDS),
  product_id: text,
  distributor_id: text,
  qty: text.describe('Negative as shares leave.'),
  cash: text.describe('What the holder got, or if negative paid, after fees. A conversion has none.'),
  fee: text,
  group_id: text,
  nav: text.nullable(),
  amount: text
    .nullable()
    .describe('What the shares were worth at that NAV, or the whole dividend or income.'),
  balance_qty: text.describe('The shares of the fund afterwards, over all distributors.'),
});

const balancesSchema = z.array(z.object({ product_id: text, qty: text }));

export const statementSchema = z.object({
  customer_id: text,
  name: text,
  from: text,
  to: text,
  opening: balancesSchema,
  closing: balancesSchema,
  items: z.array(statementItemSchema),
});

export const registerQuerySchema = z.strictObject({
  ...pageFields,
  as_of: dateField.optional(),
  source: sourceField,
});

const holderType = z.enum(HOLDER_TYPES);
const ratio = text.describe('Of `total_qty`, to four places.');

export const registerItemSchema = z.object({
  customer_id: text,
  distributor_id: text,
  qty: text,
  holder_type: holderType,
});

export const registerSchema = z.object({
  product_id: text,
  as_of: text.nullable(),
  total_qty: text.describe('All the items and `in_transit_qty` together.'),
  in_transit_qty: text.describe(
    'Shares that a transfer has taken from one holder and not yet given to the next.',
  ),
  holder_count: z.int().describe('A customer counts once, at however many distributors.'),
  holding_count: z.int().describe('The items of all the pages.'),
  institution_qty: text,
  institution_ratio: ratio,
  largest_holders: z.array(z.object({ customer_id: text, holder_type: holderType, qty: text, ratio })),
  items: z.array(registerItemSchema),
  next: text.nullable().describe('The `cursor` of the next page.'),
});

export const settlementQuerySchema = z.strictObject({ date: dateField, source: sourceField });

const sums = { receivable: text, payable: text, net: text.describe('Positive as the fund receives.') };

export const settlementLineSchema = z.object({ distributor_id: text, kind: z.enum(PAYMENT_KINDS), ...sums });

export const settlementSchema = z.object({
  date: text,
  pending_orders: z
    .int()
    .describe('Orders dated up to that day which are not confirmed, and so in no figure.'),
  items: z.array(z.object({ product_id: text, ...sums, lines: z.array(settlementLineSchema) })),
});

export type StatementItem = z.output<typeof statementItemSchema>;
export type Statement = z.output<typeof statementSchema>;
export type RegisterQuery = z.input<typeof registerQuerySchema>;
export type RegisterItem = z.output<typeof registerItemSchema>;
export type Register = z.output<typeof registerSchema>;
export type SettlementQuery = z.input<typeof settlementQuerySchema>;
export type SettlementLine = z.output<typeof settlementLineSchema>;
export type Settlement = z.output<typeof settlementSchema>;
