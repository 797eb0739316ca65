import { z } from 'zod';
import type { IsoDate } from '../../dates.js';
import { decimal, moneyText, sharesText } from '../../decimal.js';
import type { AnyEvent } from '../../decision.js';
import { explanationOf } from '../../explanation.js';
import { messageSchema } from '../../issues.js';
import { DIFF_FEE_MODES } from '../../policy.js';
import type { GroupId, Money, Nav, Rate, Shares } from '../../units.js';
import type { CompletedEvent, Debit, LotDebit } from './events.js';
import { tradeIn, type Trade } from './group.js';
import { DEALINGS, type TradeRequest } from './requests.js';

const text = z.string();
const shares: z.ZodType<Shares> = text;
const money: z.ZodType<Money> = text;
const nav: z.ZodType<Nav> = text;
const rate: z.ZodType<Rate> = text;
const date: z.ZodType<IsoDate> = text;

const lotLineSchema = z.object({
  lot_id: text,
  confirmed_at: date,
  hold_days: z.int(),
  qty: shares,
  amount: money,
  fee_rate: rate,
  fee: money,
  fee_to_fund: money,
});

export const forcedRedeemSchema = z.object({
  qty: shares,
  out_amount: money,
  redeem_fee: money,
  net_amount: money,
});

const dealt = {
  dealing: z.enum(DEALINGS),
  customer_id: text,
  distributor_id: text,
  trade_date: date,
  confirm_basis: z.enum(['natural_day_approx', 'trading_calendar']),
  /** Only an order has these: when the distributor took it, if it said, and when the ledger did. */
  applied_at: text.optional(),
  placed_at: text.optional(),
  cancel_until: text.optional(),
};

const asked = {
  convert: z.object({
    trade_type: z.literal('convert'),
    ...dealt,
    from_product_id: text,
    to_product_id: text,
    requested_qty: shares,
    fee_discount: rate.optional(),
  }),
  subscribe: z.object({
    trade_type: z.literal('subscribe'),
    ...dealt,
    product_id: text,
    amount: money,
    fee_discount: rate.optional(),
  }),
  redeem: z.object({
    trade_type: z.literal('redeem'),
    ...dealt,
    product_id: text,
    amount: money.optional(),
    requested_qty: shares.optional(),
    on_large_redemption: z.enum(['defer', 'cancel']).optional(),
    /** The redemption whose rest this is. */
    deferred_from: text.optional(),
  }),
};

const outSide = z.object({
  requested_qty: shares,
  actual_qty: shares,
  ratio: rate.optional(),
  /** What the ratio left, where the customer keeps it. */
  lapsed_qty: shares.optional(),
  forced_full_transfer: z.boolean(),
  forced_redeem: forcedRedeemSchema.nullable(),
  out_nav: nav,
  out_nav_date: date,
  lot_breakdown: z.array(lotLineSchema),
  out_amount: money,
  redeem_fee: money,
  /** A money fund's unpaid income that the trade settled. It is part of `net_amount` or `in_amount`. */
  income_paid: money.optional(),
  batch_count: z.int(),
  max_lots: z.int(),
});

const inSide = z.object({
  in_nav: nav,
  in_nav_date: date,
  in_amount: money,
  in_qty: shares,
  rounding_diff: text,
  /** In a fund with a lock. */
  unlocks_on: date.optional(),
});

const priced = { nav_stale: z.boolean(), confirmed_at: date };

/** What each type of trade has once it is priced, in a result or in a quote. */
export const FIGURES = {
  convert: asked.convert.extend({
    ...outSide.shape,
    ...inSide.shape,
    ...priced,
    convert_amount: money,
    diff_fee: money,
    diff_fee_mode: z.enum(DIFF_FEE_MODES),
  }),
  subscribe: asked.subscribe.extend({ ...inSide.shape, ...priced, subscribe_fee: money, net_amount: money }),
  redeem: asked.redeem.extend({ ...outSide.shape, ...priced, net_amount: money }),
};

const ids = { group_id: text, client_request_id: text };
const conversionIds = { ...ids, convert_group_id: text };
/** A reversed trade keeps the figures that it had. */
const completed = {
  status: z.enum(['completed', 'reversed']),
  reversed_on: date.optional(),
  reversal_reason: text.optional(),
};
/** The order that took over what a large redemption left. */
const deferred = { deferred_to: text.optional(), deferred_qty: shares.optional() };
const failed = {
  status: z.literal('failed'),
  confirm_date: date,
  error_code: text,
  message: text,
  message_i18n: messageSchema,
};
/** A blocked trade was never accepted, and so has no confirmation day. */
const unpriced = {
  status: z.enum(['pending', 'cancelled', 'expired', 'blocked']),
  confirm_date: date.optional(),
};

export const groupResultSchema = z.union([
  FIGURES.convert.extend({ ...completed, ...conversionIds, out_trade_id: text, in_trade_id: text }),
  FIGURES.subscribe.extend({ ...completed, ...ids, in_trade_id: text }),
  FIGURES.redeem.extend({ ...completed, ...ids, ...deferred, out_trade_id: text }),
  asked.convert.extend({ ...unpriced, ...conversionIds }),
  asked.subscribe.extend({ ...unpriced, ...ids }),
  asked.redeem.extend({ ...unpriced, ...ids }),
  asked.convert.extend({ ...failed, ...conversionIds }),
  asked.subscribe.extend({ ...failed, ...ids }),
  asked.redeem.extend({ ...failed, ...ids }),
]);

type NameIn<Union> = Union extends unknown ? keyof Union : never;

/** A union in which a field can be read without narrowing first: it is undefined in the members that lack it. */
export type Readable<Union, Name extends PropertyKey = NameIn<Union>> = Union extends unknown
  ? Union & { [Absent in Exclude<Name, keyof Union>]?: undefined }
  : never;

/** Narrow it by `status` and `trade_type`, and every figure that it has is there. */
export type GroupResult = Readable<z.output<typeof groupResultSchema>>;

/** The one way from a group's events to its answer. It never looks at an alert. */
export function groupResult(groupId: GroupId, events: Iterable<AnyEvent>): GroupResult {
  const trade = tradeIn(events);
  if (!trade) throw new Error(`Group ${groupId} has no request.`);
  return fieldsOf(trade, groupId) as GroupResult;
}

/**
 * Every field that some result has, undefined where this trade has none. Without a group it has no ids.
 * It is one literal because merging parts took 3% of a conversion's time over HTTP.
 */
export function fieldsOf(trade: Trade, groupId?: GroupId): Record<NameIn<GroupResult>, unknown> {
  const { status, tradeType, placement, order, debits, credit, deferral, failure } = trade;
  const [out, forced] = debits;
  const request: Readable<TradeRequest> = placement.request;
  const done: Readable<CompletedEvent['data']> | undefined = trade.completed?.data;
  if (done && (Boolean(out) === (tradeType === 'subscribe') || Boolean(credit) === (tradeType === 'redeem')))
    throw new Error(`These are not the events of a completed ${tradeType}.`);
  const isConversion = tradeType === 'convert';
  const rest = done?.ratio && out ? sharesText(decimal(done.requested_qty).minus(out.qty)) : undefined;
  return {
    status,
    group_id: groupId,
    convert_group_id: isConversion ? groupId : undefined,
    client_request_id: groupId && request.client_request_id,
    out_trade_id: groupId && out?.trade_id,
    in_trade_id: groupId && credit?.trade_id,
    trade_type: tradeType,
    dealing: placement.dealing,
    customer_id: request.customer_id,
    distributor_id: request.distributor_id,
    product_id: request.product_id,
    from_product_id: request.from_product_id,
    to_product_id: request.to_product_id,
    amount: request.amount,
    requested_qty: done?.requested_qty ?? request.qty,
    fee_discount: request.fee_discount,
    on_large_redemption: request.on_large_redemption,
    applied_at: request.applied_at,
    placed_at: groupId && order?.placed_at,
    trade_date: placement.trade_date,
    confirm_basis: placement.dealing === 'order' ? 'trading_calendar' : 'natural_day_approx',
    cancel_until: order?.cancel_until,
    confirm_date: done ? undefined : order?.confirm_date,
    confirmed_at: trade.confirmedAt,
    error_code: failure?.error_code,
    message: failure?.message,
    message_i18n: failure && explanationOf(failure),
    reversed_on: trade.reversal?.date,
    reversal_reason: trade.reversal?.reason,
    nav_stale: done?.nav_stale,
    actual_qty: out?.qty,
    ratio: done?.ratio ?? undefined,
    lapsed_qty: deferral ? undefined : rest,
    deferred_qty: deferral && rest,
    deferred_to: deferral?.deferred_to,
    deferred_from: order?.deferred_from,
    forced_full_transfer: done?.forced_full_transfer,
    forced_redeem: out && (forced ? forcedRedeemOf(forced) : null),
    out_nav: out?.nav,
    out_nav_date: out?.nav_date,
    lot_breakdown: out?.lots.map(lotLineOf),
    out_amount: out?.amount,
    redeem_fee: out?.redeem_fee,
    income_paid: out?.income?.paid,
    batch_count: out?.lots.length,
    max_lots: done?.max_lots,
    convert_amount: isConversion ? out?.net_amount : undefined,
    diff_fee: done?.diff_fee,
    diff_fee_mode: done?.diff_fee_mode,
    subscribe_fee: done?.subscribe_fee,
    net_amount: isConversion ? undefined : out ? paidOut(out) : credit?.net_amount,
    in_nav: credit?.nav,
    in_nav_date: credit?.nav_date,
    in_amount: credit?.net_amount,
    in_qty: credit?.qty,
    rounding_diff: credit?.rounding_diff,
    unlocks_on: trade.unlocksOn,
  };
}

/** What a redemption pays. */
export function paidOut({ net_amount, income }: Debit): Money {
  return income ? moneyText(decimal(net_amount).plus(income.paid)) : net_amount;
}

function lotLineOf(taken: LotDebit): z.output<typeof lotLineSchema> {
  const { lot, hold_days, qty, amount, fee_rate, fee, fee_to_fund } = taken;
  const { lot_id, confirmed_at } = lot;
  return { lot_id, confirmed_at, hold_days, qty, amount, fee_rate, fee, fee_to_fund };
}

export function forcedRedeemOf({
  qty,
  amount,
  redeem_fee,
  net_amount,
}: Debit): z.output<typeof forcedRedeemSchema> {
  return { qty, out_amount: amount, redeem_fee, net_amount };
}
