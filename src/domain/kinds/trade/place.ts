import { customerOf, isKeyUsed, type Account } from '../../account/account.js';
import type { Context } from '../../account/context.js';
import { cutOffOf } from '../../catalog/calendar.js';
import { distributorOf } from '../../catalog/distributors.js';
import { isoInstant } from '../../dates.js';
import { keyOf } from '../../ids.js';
import { blockedError, blockReasonOf, suitabilityAlert, unsuitabilityOf } from '../../risk/suitability.js';
import { screeningEvents } from '../alert/decide.js';
import type { AlertEvent } from '../alert/events.js';
import { immediateDeal, orderDeal, type Deal } from './deal.js';
import type { Order, Placement, TradeEvent, Unsuitability } from './events.js';
import type { Dealing, TradeRequest } from './requests.js';
import { checkPurchase } from './purchases.js';
import { settle } from './settle.js';
import { checkShares } from './shares.js';

const REQUESTED = {
  convert: 'ConvertRequested',
  subscribe: 'SubscribeRequested',
  redeem: 'RedeemRequested',
} as const;

/** No events means that the key is used, and that history has the answer. */
export function decideTrade(
  account: Account,
  { request, dealing, late }: { request: TradeRequest; dealing: Dealing; late?: boolean },
  context: Context,
): (TradeEvent | AlertEvent)[] {
  if (isKeyUsed(account, context.groupId)) return [];
  const deal = dealFor(account, request, dealing, context, late);
  const settlement = dealing === 'immediate' ? settle(account, deal, context) : undefined;
  if (!settlement && deal.from) checkShares(account, deal, deal.from);
  if (!settlement && deal.into) checkPurchase(account, deal, deal.into, context);
  const unsuitability = unsuitabilityIn(account, deal, context);
  if (unsuitability) return block(account, deal, unsuitability, context);
  const requested = requestedEvent(deal, context);
  return settlement
    ? [requested, ...settlement.events, ...screeningEvents(account, settlement, context)]
    : [requested];
}

export function dealFor(
  account: Account,
  request: TradeRequest,
  dealing: Dealing,
  context: Context,
  late = false,
): Deal {
  return dealing === 'immediate'
    ? immediateDeal(account, request, context)
    : orderDeal(account, request, context, late);
}

export function unsuitabilityIn(
  account: Account,
  { into, request }: Deal,
  { catalog, now }: Context,
): Unsuitability | undefined {
  if (!into || distributorOf(catalog, request.distributor_id).assesses_customers) return undefined;
  return unsuitabilityOf(
    customerOf(account),
    into,
    request.applied_at ? Date.parse(request.applied_at) : now,
  );
}

export function requestedEvent(deal: Deal, context: Context): TradeEvent {
  const { request, tradeDate } = deal;
  const data: Placement =
    deal.dealing === 'order'
      ? orderOf(deal, context)
      : { request, dealing: 'immediate', trade_date: tradeDate };
  return { type: REQUESTED[request.trade_type], data };
}

function orderOf({ request, tradeDate, confirmedAt }: Deal, { now, revision }: Context): Order {
  return {
    request,
    dealing: 'order',
    trade_date: tradeDate,
    placed_at: isoInstant(now),
    placed_revision: revision,
    cancel_until: isoInstant(cutOffOf(tradeDate)),
    confirm_date: confirmedAt,
  };
}

function block(
  account: Account,
  deal: Deal,
  unsuitability: Unsuitability,
  context: Context,
): (TradeEvent | AlertEvent)[] {
  const { groupId } = context;
  if (account.keys.blocked.get(keyOf(groupId)) === blockReasonOf(groupId, unsuitability)) {
    throw blockedError(unsuitability);
  }
  const { request, dealing, tradeDate } = deal;
  const blocked: TradeEvent = {
    type: 'TradeBlocked',
    data: { request, dealing, trade_date: tradeDate, unsuitability },
  };
  const alert = suitabilityAlert(account.customerId, unsuitability, tradeDate, context);
  return account.records.alerts.has(alert.alert_id)
    ? [blocked]
    : [blocked, { type: 'RiskAlertRaised', data: alert }];
}
