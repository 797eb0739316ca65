import { positionAt, type Account } from '../../account/account.js';
import { checkNoActionDue } from '../../account/actions-due.js';
import type { Context } from '../../account/context.js';
import { checkMayDeal } from '../../account/status.js';
import { hasNavFor } from '../../catalog/calendar.js';
import { currentPolicy, productOf, type CatalogView } from '../../catalog/catalog.js';
import { addDays, dateOf, HOUR_MS, isoInstant, type IsoDate } from '../../dates.js';
import { cut2, decimal, sharesText } from '../../decimal.js';
import { LedgerError, type ErrorCode } from '../../errors.js';
import { explained } from '../../explanation.js';
import { groupIdOf } from '../../ids.js';
import { follows } from '../../rules-version.js';
import { screeningEvents } from '../alert/decide.js';
import type { AlertEvent } from '../alert/events.js';
import { movedOrder } from './closures.js';
import { confirmationDeal, type Deal } from './deal.js';
import type { Order, TradeEvent } from './events.js';
import { postponed } from './redating.js';
import { productsOf, reservedBy } from './requests.js';
import { settle } from './settle.js';
import { checkEnoughShares } from './shares.js';
import { say } from './wording.js';

// Each of these gives no events for an order that has already ended, so that repeating it is harmless.

/** What an import can mend. These leave an order pending, and any other refusal fails it. */
export const WAITS_FOR_DATA = new Set<ErrorCode>([
  'NAV_NOT_READY',
  'FEE_RULE_MISSING',
  'CALENDAR_NOT_COVERED',
]);

export function confirmOrder(account: Account, context: Context): (TradeEvent | AlertEvent)[] {
  const order = account.portfolio.pendingOrders.get(context.groupId);
  if (!order) return [];
  checkItsTurn(account, order);
  for (const productId of productsOf(order.request))
    checkNoActionDue(account, context.catalog, productId, order.trade_date, [order.request.distributor_id]);
  try {
    checkMayDeal(account);
    const deal = confirmationDeal(account, order, context);
    const rest = deferredPart(order, deal, context);
    if (deal.from && rest && reservedBy(rest.request)?.qty === reservedBy(order.request)?.qty) {
      checkEnoughShares(account, deal, deal.from);
      const move = { order: postponed(order, context.catalog), previous_trade_date: order.trade_date };
      return [{ type: 'OrderMoved', data: { ...move, reason: 'large_redemption' } }];
    }
    const settlement = settle(account, deal, context);
    const deferral: TradeEvent[] = rest
      ? [
          {
            type: 'RedemptionDeferred',
            data: { deferred_to: groupIdOf(rest.request, rest.deferred_from), order: rest },
          },
        ]
      : [];
    return [...settlement.events, ...deferral, ...screeningEvents(account, settlement, context)];
  } catch (error) {
    if (!(error instanceof LedgerError) || WAITS_FOR_DATA.has(error.code)) throw error;
    return [{ type: 'OrderFailed', data: { order, error_code: error.code, ...explained(error.reason) } }];
  }
}

/** What the day's ratio leaves of a redemption, as a new order. A conversion's rest lapses. */
function deferredPart(order: Order, { confirming }: Deal, context: Context): Order | undefined {
  const { request } = order;
  if (!confirming?.ratio || request.trade_type !== 'redeem' || request.qty === undefined) return undefined;
  if (request.on_large_redemption === 'cancel' || !follows(context.rulesVersion, 'restIsDeferred'))
    return undefined;
  const qty = decimal(request.qty);
  return {
    ...postponed(order, context.catalog),
    request: { ...request, qty: sharesText(qty.minus(cut2(qty.times(confirming.ratio)))) },
    placed_at: isoInstant(context.now),
    placed_revision: context.revision,
    deferred_from: context.groupId,
  };
}

/** Orders out of one holding take its lots in turn, so none may overtake another. */
function checkItsTurn(account: Account, order: Order): void {
  const reserved = reservedBy(order.request);
  const first = reserved && positionAt(account, reserved)?.orders[0];
  if (!first || first === order) return;
  const earlier = groupIdOf(first.request, first.deferred_from);
  throw new LedgerError('STATE_CONFLICT', say.waitsForEarlier({ group_id: earlier }), {
    held_back_by: earlier,
  });
}

/** An order's dates as the calendar has them, even if its move has not been stored yet. */
function datesOf(order: Order, { catalog, rulesVersion }: Context): Order {
  return (follows(rulesVersion, 'lateClosuresMoveDates') && movedOrder(order, catalog)) || order;
}

export function cancelOrder(account: Account, context: Context): (TradeEvent | AlertEvent)[] {
  const { groupId, catalog, now } = context;
  const order = account.portfolio.pendingOrders.get(groupId);
  if (!order) return [];
  const { trade_date, cancel_until } = datesOf(order, context);
  if (now >= Date.parse(cancel_until)) {
    throw new LedgerError('STATE_CONFLICT', say.cutOffPassed({ date: trade_date }));
  }
  if (productsOf(order.request).some((id) => hasNavFor(productOf(catalog, id), trade_date))) {
    throw new LedgerError('STATE_CONFLICT', say.navKnown({ date: trade_date }));
  }
  return [{ type: 'OrderCancelled', data: { order } }];
}

export function expireOrder(account: Account, context: Context): (TradeEvent | AlertEvent)[] {
  const { groupId, catalog, now } = context;
  const order = account.portfolio.pendingOrders.get(groupId);
  if (!order) return [];
  const { confirm_date } = datesOf(order, context);
  if (confirm_date > overdueThrough(catalog, now)) {
    throw new LedgerError('STATE_CONFLICT', say.notOverdue({ date: confirm_date }));
  }
  return [{ type: 'OrderExpired', data: { order } }];
}

/** Pending orders whose confirmation day is this one or earlier are overdue. */
export function overdueThrough(catalog: CatalogView, now: number): IsoDate {
  return addDays(dateOf(now - currentPolicy(catalog).CONVERT_COMPENSATE_SLA_HOURS * HOUR_MS), -1);
}
