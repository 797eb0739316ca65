import { z } from 'zod';
import type { IsoDate } from '../../dates.js';
import type { AnyEvent } from '../../decision.js';
import { DIFF_FEE_MODES } from '../../policy.js';
import type { GroupId, Money, Nav, Rate, Shares } from '../../units.js';
import type { Credit, Debit, OutSideCompletion } from './events.js';
import { tradeIn, type Trade } from './group.js';
import { DEALINGS, type TradeType } from './requests.js';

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
  trade_date: date,
  confirm_basis: z.enum(['natural_day_approx', 'trading_calendar']),
  /** Only an order has one. */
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
  }),
};

const outSide = z.object({
  requested_qty: shares,
  actual_qty: shares,
  ratio: rate.optional(),
  forced_full_transfer: z.boolean(),
  forced_redeem: forcedRedeemSchema.nullable(),
  out_nav: nav,
  out_nav_date: date,
  lot_breakdown: z.array(lotLineSchema),
  out_amount: money,
  redeem_fee: money,
  batch_count: z.int(),
  max_lots: z.int(),
});

const inSide = z.object({
  in_nav: nav,
  in_nav_date: date,
  in_amount: money,
  in_qty: shares,
  rounding_diff: text,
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
const completed = { status: z.literal('completed') };
const failed = { status: z.literal('failed'), confirm_date: date, error_code: text, message: text };
/** A blocked trade was never accepted, and so has no confirmation day. */
const unpriced = {
  status: z.enum(['pending', 'cancelled', 'expired', 'blocked']),
  confirm_date: date.optional(),
};

export const groupResultSchema = z.union([
  FIGURES.convert.extend({ ...completed, ...conversionIds, out_trade_id: text, in_trade_id: text }),
  FIGURES.subscribe.extend({ ...completed, ...ids, in_trade_id: text }),
  FIGURES.redeem.extend({ ...completed, ...ids, out_trade_id: text }),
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

type Asked = z.output<(typeof asked)[TradeType]>;
type Figures = z.output<(typeof FIGURES)[TradeType]>;

/** The one way from a group's events to its answer. It never looks at an alert. */
export function groupResult(group_id: GroupId, events: Iterable<AnyEvent>): GroupResult {
  const trade = tradeIn(events);
  if (!trade) throw new Error(`Group ${group_id} has no request.`);
  const { status, tradeType, placement, order, debits, credit, failure } = trade;
  const head = {
    status,
    group_id,
    convert_group_id: tradeType === 'convert' ? group_id : undefined,
    client_request_id: placement.request.client_request_id,
    out_trade_id: debits[0]?.trade_id,
    in_trade_id: credit?.trade_id,
  };
  if (status === 'completed') return Object.assign(head, figuresOf(trade)) as GroupResult;
  const ending = {
    confirm_date: order?.confirm_date,
    error_code: failure?.error_code,
    message: failure?.message,
  };
  return Object.assign(head, askedIn(trade), ending) as GroupResult;
}

/** Of a trade that has completed. */
export function figuresOf(trade: Trade): Figures {
  const {
    completed: event,
    debits: [out, forced],
    credit,
  } = trade;
  const request = askedIn(trade);
  if (event) {
    const { nav_stale, confirmed_at } = event.data;
    if (request.trade_type === 'convert' && event.type === 'ConvertCompleted' && out && credit) {
      const { diff_fee, diff_fee_mode } = event.data;
      const own = { nav_stale, confirmed_at, convert_amount: out.net_amount, diff_fee, diff_fee_mode };
      return Object.assign(request, outSideOf(out, forced, event.data), own, inSideOf(credit));
    }
    if (request.trade_type === 'subscribe' && event.type === 'SubscribeCompleted' && credit) {
      const own = {
        nav_stale,
        confirmed_at,
        subscribe_fee: event.data.subscribe_fee,
        net_amount: credit.net_amount,
      };
      return Object.assign(request, own, inSideOf(credit));
    }
    if (request.trade_type === 'redeem' && event.type === 'RedeemCompleted' && out) {
      return Object.assign(request, outSideOf(out, forced, event.data), {
        nav_stale,
        confirmed_at,
        net_amount: out.net_amount,
      });
    }
  }
  throw new Error(`These are not the events of a completed ${request.trade_type}.`);
}

function askedIn({ placement: { request, dealing, trade_date }, order }: Trade): Asked {
  const { trade_type, customer_id } = request;
  const confirm_basis = dealing === 'order' ? 'trading_calendar' : 'natural_day_approx';
  const common = {
    dealing,
    customer_id,
    trade_date,
    confirm_basis,
    cancel_until: order?.cancel_until,
  } as const;
  switch (trade_type) {
    case 'convert': {
      const { from_product_id, to_product_id, qty: requested_qty, fee_discount } = request;
      return Object.assign(
        { trade_type, from_product_id, to_product_id, requested_qty, fee_discount },
        common,
      );
    }
    case 'subscribe': {
      const { product_id, amount, fee_discount } = request;
      return Object.assign({ trade_type, product_id, amount, fee_discount }, common);
    }
    case 'redeem': {
      const { product_id, amount, qty: requested_qty } = request;
      return Object.assign({ trade_type, product_id, amount, requested_qty }, common);
    }
  }
}

function outSideOf(
  out: Debit,
  forced: Debit | undefined,
  completion: OutSideCompletion,
): z.output<typeof outSide> {
  return {
    requested_qty: completion.requested_qty,
    actual_qty: out.qty,
    ratio: completion.ratio ?? undefined,
    forced_full_transfer: completion.forced_full_transfer,
    forced_redeem: forced ? forcedRedeemOf(forced) : null,
    out_nav: out.nav,
    out_nav_date: out.nav_date,
    lot_breakdown: out.lots.map(
      ({ lot: { lot_id, confirmed_at }, hold_days, qty, amount, fee_rate, fee, fee_to_fund }) => ({
        lot_id,
        confirmed_at,
        hold_days,
        qty,
        amount,
        fee_rate,
        fee,
        fee_to_fund,
      }),
    ),
    out_amount: out.amount,
    redeem_fee: out.redeem_fee,
    batch_count: out.lots.length,
    max_lots: completion.max_lots,
  };
}

function inSideOf({ nav, nav_date, net_amount, qty, rounding_diff }: Credit): z.output<typeof inSide> {
  return { in_nav: nav, in_nav_date: nav_date, in_amount: net_amount, in_qty: qty, rounding_diff };
}

export function forcedRedeemOf({
  qty,
  amount,
  redeem_fee,
  net_amount,
}: Debit): z.output<typeof forcedRedeemSchema> {
  return { qty, out_amount: amount, redeem_fee, net_amount };
}
