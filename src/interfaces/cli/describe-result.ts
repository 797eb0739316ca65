import type { z } from 'zod';
import type { quoteSchema } from '../../domain/kinds/trade/quote.js';
import type { groupResultSchema, Readable } from '../../domain/kinds/trade/result.js';
import { DIRECT } from '../../domain/units.js';
import { facts, table } from './layout.js';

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
    result.forced_full_transfer &&
      `The rest would be below the minimum holding, so all ${result.actual_qty} shares go.`,
    forced &&
      `The other ${forced.qty} shares are below the minimum holding, and are redeemed for ${forced.net_amount}.`,
    result.ratio &&
      `Large redemptions that day: ${result.actual_qty} of the ${result.requested_qty} shares are confirmed, at a ratio of ${result.ratio}.`,
    result.deferred_to &&
      `The other ${result.deferred_qty} are deferred, as the order ${result.deferred_to}.`,
    result.lapsed_qty &&
      `The request for the other ${result.lapsed_qty} has lapsed, and the customer keeps them.`,
    result.status === 'pending' &&
      result.on_large_redemption === 'cancel' &&
      'Whatever a day of large redemptions leaves of this order is cancelled.',
    result.nav_stale && 'A NAV is stale.',
    result.estimated && "This is an estimate: an order is priced at its trade date's NAVs.",
    next && `Waiting until ${next.date} would save ${next.saving} in redemption fees.`,
    result.message,
  ].filter((remark): remark is string => Boolean(remark));
}
