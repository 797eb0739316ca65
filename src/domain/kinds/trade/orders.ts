import type { Account } from '../../account/account.js';
import type { Context } from '../../account/context.js';
import { hasNavFor } from '../../catalog/calendar.js';
import { currentPolicy, productOf, type CatalogView } from '../../catalog/catalog.js';
import { addDays, dateOf, HOUR_MS, type IsoDate } from '../../dates.js';
import { LedgerError, type ErrorCode } from '../../errors.js';
import { groupIdOf } from '../../ids.js';
import { screeningEvents } from '../alert/decide.js';
import type { AlertEvent } from '../alert/events.js';
import { confirmationDeal } from './deal.js';
import type { Order, TradeEvent } from './events.js';
import { outProductOf, productsOf } from './requests.js';
import { settle } from './settle.js';

// Each of these gives no events for an order that has already ended, so that repeating it is harmless.

/** What an import can mend. These leave an order pending, and any other refusal fails it. */
const WAITS_FOR_DATA = new Set<ErrorCode>(['NAV_NOT_READY', 'FEE_RULE_MISSING', 'CALENDAR_NOT_COVERED']);

export function confirmOrder(account: Account, context: Context): (TradeEvent | AlertEvent)[] {
  const order = account.portfolio.pendingOrders.get(context.groupId);
  if (!order) return [];
  checkItsTurn(account, order);
  try {
    const settlement = settle(account, confirmationDeal(order, context), context);
    return [...settlement.events, ...screeningEvents(account, settlement, context)];
  } catch (error) {
    if (!(error instanceof LedgerError) || WAITS_FOR_DATA.has(error.code)) throw error;
    return [{ type: 'OrderFailed', data: { order, error_code: error.code, message: error.message } }];
  }
}

/** Orders out of one fund take its lots in turn, so none may overtake another. */
function checkItsTurn(account: Account, order: Order): void {
  const productId = outProductOf(order.request);
  const first = productId === undefined ? order : account.portfolio.positions.get(productId)?.orders[0];
  if (!first || first === order) return;
  const earlier = groupIdOf(first.request);
  throw new LedgerError('STATE_CONFLICT', `It waits for ${earlier}, an earlier order out of the same fund.`, {
    held_back_by: earlier,
  });
}

export function cancelOrder(
  account: Account,
  { groupId, catalog, now }: Context,
): (TradeEvent | AlertEvent)[] {
  const order = account.portfolio.pendingOrders.get(groupId);
  if (!order) return [];
  if (now >= Date.parse(order.cancel_until)) {
    throw new LedgerError(
      'STATE_CONFLICT',
      `The cut-off of ${order.trade_date} has passed, so the order stands.`,
    );
  }
  if (productsOf(order.request).some((id) => hasNavFor(productOf(catalog, id), order.trade_date))) {
    throw new LedgerError(
      'STATE_CONFLICT',
      `A NAV for ${order.trade_date} is already known, so the order stands.`,
    );
  }
  return [{ type: 'OrderCancelled', data: { order } }];
}

export function expireOrder(
  account: Account,
  { groupId, catalog, now }: Context,
): (TradeEvent | AlertEvent)[] {
  const order = account.portfolio.pendingOrders.get(groupId);
  if (!order) return [];
  if (order.confirm_date > overdueThrough(catalog, now)) {
    throw new LedgerError(
      'STATE_CONFLICT',
      `The order is not overdue: it is to be confirmed on ${order.confirm_date}.`,
    );
  }
  return [{ type: 'OrderExpired', data: { order } }];
}

/** Pending orders whose confirmation day is this one or earlier are overdue. */
export function overdueThrough(catalog: CatalogView, now: number): IsoDate {
  return addDays(dateOf(now - currentPolicy(catalog).CONVERT_COMPENSATE_SLA_HOURS * HOUR_MS), -1);
}
