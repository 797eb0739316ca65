import { z } from 'zod';
import { DIFF_FEE_MODES } from '../policy.js';
import type { AccountEvent, Debit, LotDebit } from './events.js';
import { groupParts, type GroupParts } from './group.js';
import { DEALINGS, TRADE_TYPES } from './requests.js';

export const GROUP_STATUSES = ['pending', 'completed', 'failed', 'cancelled', 'expired', 'blocked'] as const;

const text = z.string();

const lotLineSchema = z.object({
  lot_id: text,
  confirmed_at: text,
  hold_days: z.int(),
  qty: text,
  amount: text,
  fee_rate: text,
  fee: text,
  fee_to_fund: text,
});

export const forcedRedeemSchema = z.object({
  qty: text,
  out_amount: text,
  redeem_fee: text,
  net_amount: text,
});

/** What a group has depends on its trade type, and on how far it has come. */
const figuresSchema = z
  .object({
    convert_group_id: text,
    from_product_id: text,
    to_product_id: text,
    product_id: text,
    out_trade_id: text,
    in_trade_id: text,
    cancel_until: text,
    confirm_date: text,
    amount: text,
    fee_discount: text,
    requested_qty: text,
    actual_qty: text,
    ratio: text,
    forced_full_transfer: z.boolean(),
    forced_redeem: forcedRedeemSchema.nullable(),
    out_nav: text,
    out_nav_date: text,
    in_nav: text,
    in_nav_date: text,
    nav_stale: z.boolean(),
    lot_breakdown: z.array(lotLineSchema),
    out_amount: text,
    redeem_fee: text,
    convert_amount: text,
    diff_fee: text,
    diff_fee_mode: z.enum(DIFF_FEE_MODES),
    subscribe_fee: text,
    net_amount: text,
    /** What bought shares, after all fees. */
    in_amount: text,
    in_qty: text,
    rounding_diff: text,
    confirmed_at: text,
    batch_count: z.int(),
    max_lots: z.int(),
    error_code: text,
    message: text,
  })
  .partial();

export const groupResultSchema = figuresSchema.extend({
  status: z.enum(GROUP_STATUSES),
  trade_type: z.enum(TRADE_TYPES),
  dealing: z.enum(DEALINGS),
  group_id: text,
  client_request_id: text,
  customer_id: text,
  trade_date: text,
  confirm_basis: z.enum(['natural_day_approx', 'trading_calendar']),
});

export type GroupResult = z.output<typeof groupResultSchema>;

const ENDINGS = { OrderCancelled: 'cancelled', OrderFailed: 'failed', OrderExpired: 'expired' } as const;

/** The one way from a group's events to its answer. It never looks at an alert. */
export function groupResult(groupId: string, events: Iterable<AccountEvent>): GroupResult {
  const parts = groupParts(events);
  const { placement, completion, credit, ending } = parts;
  const opening = placement ?? parts.block;
  if (!opening) throw new Error(`Group ${groupId} has no request.`);
  const { request, dealing } = opening;
  const [out, forced] = parts.debits;
  const conversion = request.trade_type === 'convert' ? request : undefined;
  const single = request.trade_type === 'convert' ? undefined : request;
  const order = placement?.dealing === 'order' ? placement : undefined;
  const failure = ending?.type === 'OrderFailed' ? ending.data : undefined;
  return {
    status: statusOf(parts),
    trade_type: request.trade_type,
    dealing,
    group_id: groupId,
    convert_group_id: conversion && groupId,
    client_request_id: request.client_request_id,
    customer_id: request.customer_id,
    from_product_id: conversion?.from_product_id,
    to_product_id: conversion?.to_product_id,
    product_id: single?.product_id,
    out_trade_id: out?.trade_id,
    in_trade_id: credit?.trade_id,
    trade_date: opening.trade_date,
    cancel_until: order?.cancel_until,
    confirm_date: completion ? undefined : order?.confirm_date,
    amount: single?.amount,
    fee_discount: request.trade_type === 'redeem' ? undefined : request.fee_discount,
    requested_qty:
      completion?.requested_qty ?? (request.trade_type === 'subscribe' ? undefined : request.qty),
    actual_qty: out?.qty,
    ratio: completion?.ratio ?? undefined,
    forced_full_transfer: completion?.forced_full_transfer,
    forced_redeem: out && forcedRedeemOf(forced),
    out_nav: out?.nav,
    out_nav_date: out?.nav_date,
    in_nav: credit?.nav,
    in_nav_date: credit?.nav_date,
    nav_stale: completion?.nav_stale,
    lot_breakdown: out?.lots.map(lotLineOf),
    out_amount: out?.amount,
    redeem_fee: out?.redeem_fee,
    convert_amount: conversion && out?.net_amount,
    diff_fee: completion?.diff_fee,
    diff_fee_mode: completion?.diff_fee_mode,
    subscribe_fee: completion?.subscribe_fee,
    net_amount: single && (out ?? credit)?.net_amount,
    in_amount: credit?.net_amount,
    in_qty: credit?.qty,
    rounding_diff: credit?.rounding_diff,
    confirmed_at: completion?.confirmed_at,
    confirm_basis: dealing === 'order' ? 'trading_calendar' : 'natural_day_approx',
    batch_count: out?.lots.length,
    max_lots: completion?.max_lots,
    error_code: failure?.error_code,
    message: failure?.message,
  };
}

function statusOf({ placement, completion, ending }: GroupParts): GroupResult['status'] {
  if (completion) return 'completed';
  if (ending) return ENDINGS[ending.type];
  return placement ? 'pending' : 'blocked';
}

function lotLineOf({
  lot,
  hold_days,
  qty,
  amount,
  fee_rate,
  fee,
  fee_to_fund,
}: LotDebit): z.output<typeof lotLineSchema> {
  return {
    lot_id: lot.lot_id,
    confirmed_at: lot.confirmed_at,
    hold_days,
    qty,
    amount,
    fee_rate,
    fee,
    fee_to_fund,
  };
}

function forcedRedeemOf(forced: Debit | undefined): z.output<typeof forcedRedeemSchema> | null {
  if (!forced) return null;
  return {
    qty: forced.qty,
    out_amount: forced.amount,
    redeem_fee: forced.redeem_fee,
    net_amount: forced.net_amount,
  };
}
