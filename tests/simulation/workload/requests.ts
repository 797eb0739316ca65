import type { TradeInput } from '../../../src/domain/kinds/trade/requests.js';
import type { Adjusting } from '../model/adjustments.js';
import { dateOf } from '../model/calendar.js';
import type { Trade, Transfer } from '../model/state.js';

// The model's requests, as the ledger takes them.

export function tradeInput(customer_id: string, trade: Trade): TradeInput {
  const { key, distributor, from, into, size, appliedAt, cancelsRest } = trade;
  const parties = {
    customer_id,
    client_request_id: key,
    ...(distributor !== 'direct' && { distributor_id: distributor }),
    ...(appliedAt && { applied_at: new Date(appliedAt).toISOString() }),
  };
  if (!from) return { ...parties, trade_type: 'subscribe', product_id: into!, amount: size };
  if (into)
    return { ...parties, trade_type: 'convert', from_product_id: from, to_product_id: into, qty: size };
  const rest = cancelsRest && ({ on_large_redemption: 'cancel' } as const);
  return { ...parties, trade_type: 'redeem', product_id: from, qty: size, ...rest };
}

export function adjustmentCommand({ id, fund, distributor, qty, day, confirmedOn, force }: Adjusting) {
  const adjustment = {
    adjustment_id: id,
    product_id: fund,
    distributor_id: distributor,
    qty,
    date: dateOf(day),
    reason: 'A mistake',
    ...(confirmedOn && { confirmed_at: dateOf(confirmedOn) }),
    ...(!qty.startsWith('-') && { cost_amount: qty }),
  };
  return { type: 'AdjustShares', adjustment, force } as const;
}

export function transferInput(from_customer_id: string, transfer: Transfer, freeze_id?: string) {
  const { key, fund, distributor, qty, reason, receiver, toDistributor } = transfer;
  return {
    client_request_id: key,
    from_customer_id,
    to_customer_id: receiver,
    product_id: fund,
    distributor_id: distributor,
    to_distributor_id: toDistributor,
    qty,
    reason,
    ...(freeze_id && { freeze_id }),
  };
}
