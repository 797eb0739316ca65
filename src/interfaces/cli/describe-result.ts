import type { z } from 'zod';
import type { quoteSchema } from '../../domain/kinds/trade/quote.js';
import type { groupResultSchema, Readable } from '../../domain/kinds/trade/result.js';
import { DIRECT } from '../../domain/units.js';
import { facts, table } from './layout.js';
import { textOf } from './output.js';
import { say } from './wording.js';

type Figures = Readable<z.output<typeof groupResultSchema | typeof quoteSchema>>;

/** A trade, an order or a quote, in the order in which it is worked out. */
export function describeResult(result: Figures): string[] {
  return [
    facts({ ...heading(result), ...figures(result) }),
    table(result.lot_breakdown ?? [], {
      Lot: 'lot_id',
      Confirmed: 'confirmed_at',
      Days: 'hold_days',
      Shares: 'qty',
      Amount: 'amount',
      Rate: 'fee_rate',
      Fee: 'fee',
    }),
    remarks(result).join('\n'),
  ];
}

function heading(result: Figures): Record<string, string | undefined> {
  const isDue = result.status === 'pending' || result.status === 'quoted';
  return {
    Status: result.status,
    Group: result.group_id,
    Key: result.client_request_id,
    'Quote hash': result.quote_hash,
    Customer: result.customer_id,
    Distributor: result.distributor_id === DIRECT ? undefined : result.distributor_id,
    Trade: `${result.trade_type} ${result.product_id ?? `${result.from_product_id} to ${result.to_product_id}`}`,
    'Deferred from': result.deferred_from,
    'Applied at': result.applied_at,
    'Placed at': result.applied_at && result.placed_at,
    'Trade date': result.trade_date,
    'Cancel until': result.cancel_until,
    'Confirmation due': isDue ? (result.confirm_date ?? result.confirmed_at) : undefined,
    'Confirmed on': isDue ? undefined : result.confirmed_at,
    'Reversed on': result.reversed_on,
    'Reversed for': result.reversal_reason,
  };
}

function figures(result: Figures): Record<string, string | undefined> {
  return {
    Amount: result.amount,
    'Shares out': result.actual_qty ?? result.requested_qty,
    'NAV out': result.out_nav && `${result.out_nav} (${result.out_nav_date})`,
    'Amount out': result.out_amount,
    'Redemption fee': result.redeem_fee,
    'Top-up fee': result.diff_fee && `${result.diff_fee} (${result.diff_fee_mode})`,
    'Subscription fee': result.subscribe_fee,
    'Income paid': result.income_paid,
    'Net amount': result.net_amount ?? result.in_amount,
    'NAV in': result.in_nav && `${result.in_nav} (${result.in_nav_date})`,
    'Shares in': result.in_qty,
    'Unlocks on': result.unlocks_on,
  };
}

function remarks(result: Figures): string[] {
  const { forced_redeem: forced, next_fee_tier: next } = result;
  return [
    result.forced_full_transfer && say.forcedFull({ qty: result.actual_qty ?? null }),
    forced && say.forcedRedemption({ qty: forced.qty, amount: forced.net_amount }),
    result.ratio &&
      say.partlyConfirmed({
        qty: result.actual_qty ?? null,
        requested: result.requested_qty ?? null,
        ratio: result.ratio,
      }),
    result.deferred_to && say.deferred({ qty: result.deferred_qty ?? null, group_id: result.deferred_to }),
    result.lapsed_qty && say.lapsed({ qty: result.lapsed_qty }),
    result.status === 'pending' && result.on_large_redemption === 'cancel' && say.restIsCancelled(),
    result.nav_stale && say.staleNav(),
    result.estimated && say.estimate(),
    next && say.feeDrop({ date: next.date, saving: next.saving }),
    result.message,
  ].flatMap((remark) => (remark ? [textOf(remark)] : []));
}
