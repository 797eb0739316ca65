import { indexKey, noteConfirmation, noteDealing, positionOf } from '../../account/fold.js';
import { placeOf } from '../../account/place.js';
import type { Claim } from '../../account/postings.js';
import type { AccountState } from '../../account/state.js';
import type { DataOf, Decision } from '../../decision.js';
import { keyOf } from '../../ids.js';
import { recordTrade } from '../../risk/memory.js';
import { compareText, partitionPoint } from '../../sorted.js';
import type { UndoLog } from '../../undo-log.js';
import type { GroupId } from '../../units.js';
import type { Completion, Deferral, Order, Placement, TradeEvent } from './events.js';
import { settledTradeOf } from './group.js';
import { reservedBy } from './requests.js';

type Origin = Pick<Decision<unknown>, 'groupId' | 'revision'>;

export function recordRequest(
  account: AccountState,
  placement: Placement,
  undo: UndoLog,
  { groupId, revision }: Origin,
): void {
  const { keys } = account;
  noteDealing(account, account.decidedAt, undo);
  keys.blocked.delete(keyOf(groupId), undo);
  keys.requests.push(revision, undo);
  if (placement.dealing === 'order') addPending(account, groupId, placement, undo);
}

export function recordDeferral(
  account: AccountState,
  { order, deferred_to }: Deferral,
  undo: UndoLog,
  { revision }: Origin,
): void {
  const origin = { groupId: deferred_to, revision };
  indexKey(account, origin, undo);
  recordRequest(account, order, undo, origin);
}

export function recordMove(
  account: AccountState,
  { order }: { order: Order },
  undo: UndoLog,
  origin: Origin,
): void {
  recordEnding(account, order, undo, origin);
  addPending(account, origin.groupId, order, undo);
}

/** Frees what the group's order reserved, if it had one. */
export function recordEnding(
  account: AccountState,
  _data: unknown,
  undo: UndoLog,
  { groupId }: Origin,
): void {
  const order = account.portfolio.pendingOrders.get(groupId);
  undo.delete(account.portfolio.pendingOrders, groupId);
  const reserved = order && reservedBy(order.request);
  if (!reserved) return;
  const position = positionOf(account, reserved);
  undo.assign(position, 'reserved', position.reserved.minus(reserved.qty));
  undo.remove(position.orders, position.orders.indexOf(order));
}

export function recordCompletion(
  account: AccountState,
  { order, confirmed_at }: Completion,
  undo: UndoLog,
  decision: Decision<TradeEvent>,
): void {
  const trade = settledTradeOf(decision);
  if (trade) recordTrade(account, trade, decision.rulesVersion, undo);
  if (!order) return;
  recordEnding(account, order, undo, decision);
  const bought = trade?.credit && { ...placeOf(trade.credit), lotId: trade.credit.lot.lot_id };
  const { groupId, catalogRevision } = decision;
  noteConfirmation(
    account,
    groupId,
    { tradeDate: order.trade_date, confirmedAt: confirmed_at, catalogRevision, bought },
    undo,
  );
}

export function recordConfirmationMove(
  { portfolio: { confirmations } }: AccountState,
  { confirmed_at }: DataOf<TradeEvent, 'ConfirmationMoved'>,
  undo: UndoLog,
  { groupId, catalogRevision }: Decision<unknown>,
): void {
  const before = confirmations.get(groupId);
  if (before) undo.set(confirmations, groupId, { ...before, confirmedAt: confirmed_at, catalogRevision });
}

/** What a request reserves, or with `hasEnded` no longer does. */
export function reservationClaims(id: GroupId, placement: Placement | undefined, hasEnded = false): Claim[] {
  const reserved = placement?.dealing === 'order' ? reservedBy(placement.request) : undefined;
  return reserved ? [{ ...reserved, id, as: 'reserved', ...(hasEnded && { qty: '0.00' }) }] : [];
}

/** By trade date, and then as they were placed. */
export function inTurn(a: Order, b: Order): number {
  return compareText(a.trade_date, b.trade_date) || a.placed_revision - b.placed_revision;
}

function addPending(account: AccountState, groupId: GroupId, order: Order, undo: UndoLog): void {
  undo.set(account.portfolio.pendingOrders, groupId, order);
  const reserved = reservedBy(order.request);
  if (!reserved) return;
  const position = positionOf(account, reserved);
  undo.assign(position, 'reserved', position.reserved.plus(reserved.qty));
  undo.insert(
    position.orders,
    partitionPoint(position.orders, (other) => inTurn(other, order) <= 0),
    order,
  );
}
