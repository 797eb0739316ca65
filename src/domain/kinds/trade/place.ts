import { customerOf, isKeyUsed, type Account } from '../../account/account.js';
import type { Context } from '../../account/context.js';
import { cutOffOf } from '../../catalog/calendar.js';
import { isoInstant } from '../../dates.js';
import { keyOf } from '../../ids.js';
import { blockedError, blockReasonOf, suitabilityAlert, unsuitabilityOf } from '../../risk/suitability.js';
import { screeningEvents } from '../alert/decide.js';
import type { AlertEvent } from '../alert/events.js';
import { immediateDeal, orderDeal, type Deal } from './deal.js';
import type { Order, Placement, TradeEvent, Unsuitability } from './events.js';
import type { Dealing, TradeRequest } from './requests.js';
import { settle } from './settle.js';
import { planShares } from './shares.js';

const REQUESTED = {
  convert: 'ConvertRequested',
  subscribe: 'SubscribeRequested',
  redeem: 'RedeemRequested',
} as const;

/** No events means that the key is used, and that history has the answer. */
export function decideTrade(
  account: Account,
  request: TradeRequest,
  dealing: Dealing,
  context: Context,
): (TradeEvent | AlertEvent)[] {
  if (isKeyUsed(account, context.groupId)) return [];
  const deal = dealFor(account, request, dealing, context);
  const settlement = dealing === 'immediate' ? settle(account, deal, context) : undefined;
  if (!settlement && deal.from) planShares(account, deal, deal.from, false);
  const unsuitability = unsuitabilityIn(account, deal, context.now);
  if (unsuitability) return block(account, deal, unsuitability, context);
  const requested = requestedEvent(deal, context);
  return settlement
    ? [requested, ...settlement.events, ...screeningEvents(account, settlement, context)]
    : [requested];
}

export function dealFor(account: Account, request: TradeRequest, dealing: Dealing, context: Context): Deal {
  return (dealing === 'immediate' ? immediateDeal : orderDeal)(account, request, context);
}

export function unsuitabilityIn(account: Account, { into }: Deal, now: number): Unsuitability | undefined {
  return into && unsuitabilityOf(customerOf(account), into, now);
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
