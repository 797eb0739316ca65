import type { IsoDate } from '../dates.js';
import type { AccountDecision } from '../kinds/registry.js';

/** How many orders are pending, by trade date. A date that has none is left out. */
export type PendingOrders = Record<string, number>;

/** Each event names the dates that it concerns, so decisions may be counted in any order. */
export function countOrders(pending: PendingOrders, { events }: AccountDecision): void {
  for (const { type, data } of events) {
    switch (type) {
      case 'ConvertRequested':
      case 'SubscribeRequested':
      case 'RedeemRequested':
        if (data.dealing === 'order') change(pending, data.trade_date, 1);
        break;
      case 'OrderMoved':
        change(pending, data.previous_trade_date, -1);
        change(pending, data.order.trade_date, 1);
        break;
      case 'RedemptionDeferred':
        change(pending, data.order.trade_date, 1);
        break;
      case 'ConvertCompleted':
      case 'SubscribeCompleted':
      case 'RedeemCompleted':
      case 'OrderCancelled':
      case 'OrderFailed':
      case 'OrderExpired':
        if (data.order) change(pending, data.order.trade_date, -1);
        break;
      default:
    }
  }
}

export function addPending(pending: PendingOrders, more: Readonly<PendingOrders>): PendingOrders {
  for (const [date, orders] of Object.entries(more)) change(pending, date, orders);
  return pending;
}

/** Both days are included. */
export function pendingBetween(pending: Readonly<PendingOrders>, from: IsoDate, to: IsoDate): number {
  return Object.entries(pending).reduce(
    (count, [date, orders]) => count + (from <= date && date <= to ? orders : 0),
    0,
  );
}

function change(pending: PendingOrders, date: IsoDate, orders: number): void {
  pending[date] = (pending[date] ?? 0) + orders;
  if (pending[date] === 0) delete pending[date];
}
