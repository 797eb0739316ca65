import type { IsoDate } from '../../../domain/dates.js';
import type { AccountDecision } from '../../../domain/kinds/registry.js';

/** Follows the orders in the decisions that it is shown, in order, and remembers only those that have not ended. */
export class PendingOrders {
  readonly #tradeDates = new Map<string, IsoDate>();

  add({ groupId, events }: AccountDecision): void {
    for (const { type, data } of events) {
      switch (type) {
        case 'ConvertRequested':
        case 'SubscribeRequested':
        case 'RedeemRequested':
          if (data.dealing === 'order') this.#tradeDates.set(groupId, data.trade_date);
          break;
        case 'OrderMoved':
          this.#tradeDates.set(groupId, data.order.trade_date);
          break;
        case 'RedemptionDeferred':
          this.#tradeDates.set(data.deferred_to, data.order.trade_date);
          break;
        case 'ConvertCompleted':
        case 'SubscribeCompleted':
        case 'RedeemCompleted':
        case 'OrderCancelled':
        case 'OrderFailed':
        case 'OrderExpired':
          this.#tradeDates.delete(groupId);
          break;
        default:
      }
    }
  }

  /** Of the orders whose trade date is one of these days. */
  countBetween(from: IsoDate, to: IsoDate): number {
    return [...this.#tradeDates.values()].filter((date) => from <= date && date <= to).length;
  }
}
