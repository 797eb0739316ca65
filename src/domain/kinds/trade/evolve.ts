import type { AccountState } from '../../account/account.js';
import { holdBack, noteDealing, positionOf } from '../../account/fold.js';
import { negated } from '../../decimal.js';
import type { Decision } from '../../decision.js';
import { keyOf } from '../../ids.js';
import { partitionPoint } from '../../sorted.js';
import type { UndoLog } from '../../undo-log.js';
import type { Placement } from './events.js';
import { reservedBy } from './requests.js';

export function recordRequest(
  account: AccountState,
  placement: Placement,
  undo: UndoLog,
  { groupId, revision }: Decision<unknown>,
): void {
  const { keys, portfolio } = account;
  noteDealing(account, account.decidedAt, undo);
  if (keys.blocked.size > 0) undo.delete(keys.blocked, keyOf(groupId));
  undo.insert(keys.requests, keys.requests.length, revision);
  if (placement.dealing !== 'order') return;
  undo.set(portfolio.pendingOrders, groupId, placement);
  const reserved = reservedBy(placement.request);
  if (!reserved) return;
  const position = positionOf(account, reserved.productId);
  holdBack(position, 'reserved', reserved.qty, undo);
  undo.insert(
    position.orders,
    partitionPoint(position.orders, (other) => other.trade_date <= placement.trade_date),
    placement,
  );
}

/** Frees what the group's order reserved, if it had one. */
export function recordEnding(
  account: AccountState,
  _data: unknown,
  undo: UndoLog,
  { groupId }: Decision<unknown>,
): void {
  const order = account.portfolio.pendingOrders.get(groupId);
  undo.delete(account.portfolio.pendingOrders, groupId);
  const reserved = order && reservedBy(order.request);
  if (!reserved) return;
  const position = positionOf(account, reserved.productId);
  holdBack(position, 'reserved', negated(reserved.qty), undo);
  undo.remove(position.orders, position.orders.indexOf(order));
}
