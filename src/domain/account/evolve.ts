import { startOf } from '../dates.js';
import { ZERO } from '../decimal.js';
import type { AccountDecision, DataOf } from '../decision.js';
import { keyOf, lotNumberOf } from '../ids.js';
import { recordAlert, recordTrade } from '../risk/memory.js';
import { blockReasonOf } from '../risk/suitability.js';
import { partitionPoint } from '../sorted.js';
import type { UndoLog } from '../undo-log.js';
import type { Account, Position } from './account.js';
import type { AccountEvent, Holding, Lot, Order } from './events.js';
import { isOlder, putLot } from './lot-queue.js';
import { lotOf } from './movements.js';
import { reservedBy } from './requests.js';

/** The events that open a decision of a trade's group. */
const GROUP_OPENERS = new Set<AccountEvent['type']>([
  'ConvertRequested',
  'SubscribeRequested',
  'RedeemRequested',
  'TradeBlocked',
  'LotsDebited',
  'LotCredited',
  'OrderCancelled',
  'OrderFailed',
  'OrderExpired',
]);

export function evolveAccount(account: Account, decision: AccountDecision, undo: UndoLog): void {
  const [first] = decision.events;
  if ((first && GROUP_OPENERS.has(first.type)) || account.unscreened.has(decision.groupId)) {
    const key = keyOf(decision.groupId);
    const earlier = account.revisionsByKey.get(key);
    undo.set(
      account.revisionsByKey,
      key,
      earlier === undefined ? decision.revision : [earlier, decision.revision].flat(),
    );
  }
  undo.assign(account, 'decidedAt', Date.parse(decision.at));
  for (const event of decision.events) apply(account, event, decision, undo);
}

function apply(
  account: Account,
  { type, data }: AccountEvent,
  decision: AccountDecision,
  undo: UndoLog,
): void {
  const { groupId } = decision;
  switch (type) {
    case 'CustomerRegistered':
    case 'CustomerUpdated':
      return undo.assign(account, 'customer', data);
    case 'OpeningLotsLoaded':
      return loadOpeningLots(account, data, undo);
    case 'ConvertRequested':
    case 'SubscribeRequested':
    case 'RedeemRequested':
      noteDealing(account, account.decidedAt, undo);
      if (account.blockedKeys.size > 0) undo.delete(account.blockedKeys, keyOf(groupId));
      undo.insert(account.requestRevisions, account.requestRevisions.length, decision.revision);
      return data.dealing === 'order' ? reserve(account, groupId, data, undo) : undefined;
    case 'LotsDebited':
      return moveShares(
        account,
        data.product_id,
        data.holding,
        data.lots.map(({ lot }) => lot),
        undo,
      );
    case 'LotCredited':
      countLot(account, data.lot, undo);
      return moveShares(account, data.product_id, data.holding, [data.lot], undo);
    case 'ConvertCompleted':
    case 'SubscribeCompleted':
    case 'RedeemCompleted':
      recordTrade(account, decision, data, undo);
      return release(account, groupId, undo);
    case 'OrderCancelled':
    case 'OrderFailed':
    case 'OrderExpired':
      return release(account, groupId, undo);
    case 'TradeBlocked':
      return undo.set(account.blockedKeys, keyOf(groupId), blockReasonOf(groupId, data.unsuitability));
    case 'SharesFrozen':
      undo.set(account.freezes, data.freeze_id, { ...data, released_at: null, released_by: null });
      return addTo(positionOf(account, data.product_id), 'frozen', data.qty, undo);
    case 'SharesReleased': {
      const { freeze } = data;
      undo.set(account.freezes, freeze.freeze_id, {
        ...freeze,
        released_at: decision.at,
        released_by: decision.actor,
      });
      return addTo(positionOf(account, freeze.product_id), 'frozen', `-${freeze.qty}`, undo);
    }
    case 'SharesAdjusted': {
      const lots = data.lots.map(({ lot }) => lot);
      noteDealing(account, startOf(data.adjustment.date), undo);
      undo.set(account.adjustments, data.adjustment.adjustment_id, data.adjustment);
      if (data.adjustment.lot_id !== undefined) undo.set(account.adjustedLots, data.adjustment.lot_id, true);
      for (const lot of lots) if (!account.openingLots.has(lot.lot_id)) countLot(account, lot, undo);
      return moveShares(account, data.adjustment.product_id, data.holding, lots, undo);
    }
    case 'RiskAlertRaised':
      undo.delete(account.unscreened, groupId);
      return recordAlert(account, data, undo);
    case 'RiskAlertHandled':
      return undo.set(account.alerts, data.alert.alert_id, { alert: data.alert, status: data.decision });
    case 'RiskCheckFailed':
      return undo.set(account.unscreened, groupId, decision.revision);
    case 'RiskCheckPassed':
      return undo.delete(account.unscreened, groupId);
  }
}

function loadOpeningLots(
  account: Account,
  data: DataOf<AccountEvent, 'OpeningLotsLoaded'>,
  undo: UndoLog,
): void {
  const { product_id } = data;
  for (const lot of data.lots) undo.set(account.openingLots, lot.lot_id, { product_id, ...lot });
  const lots = data.lots.map(lotOf).sort((a, b) => (isOlder(a, b) ? -1 : 1));
  moveShares(account, product_id, data.holding, lots, undo);
  undo.assign(positionOf(account, product_id), 'openedBy', data.source);
}

function moveShares(
  account: Account,
  productId: string,
  holding: Holding,
  lots: readonly Lot[],
  undo: UndoLog,
): void {
  let position = account.positions.get(productId);
  if (position) undo.assign(position, 'holding', holding);
  else {
    position = { holding, lots: [], start: 0, reserved: ZERO, frozen: ZERO, orders: [], openedBy: undefined };
    undo.set(account.positions, productId, position);
  }
  for (const lot of lots) putLot(position, lot, undo);
}

function noteDealing(account: Account, time: number, undo: UndoLog): void {
  if (time > account.dealtAt) undo.assign(account, 'dealtAt', time);
}

function countLot(account: Account, lot: Lot, undo: UndoLog): void {
  undo.assign(account, 'lastLotNumber', Math.max(account.lastLotNumber, lotNumberOf(lot.lot_id) ?? 0));
}

function reserve(account: Account, groupId: string, order: Order, undo: UndoLog): void {
  undo.set(account.pendingOrders, groupId, order);
  const reservation = reservationOf(account, order);
  if (!reservation) return;
  const { position, qty } = reservation;
  addTo(position, 'reserved', qty, undo);
  undo.insert(
    position.orders,
    partitionPoint(position.orders, (other) => other.trade_date <= order.trade_date),
    order,
  );
}

function release(account: Account, groupId: string, undo: UndoLog): void {
  const order = account.pendingOrders.get(groupId);
  undo.delete(account.pendingOrders, groupId);
  const reservation = order && reservationOf(account, order);
  if (!reservation) return;
  const { position, qty } = reservation;
  addTo(position, 'reserved', `-${qty}`, undo);
  undo.remove(position.orders, position.orders.indexOf(order));
}

function reservationOf(
  account: Account,
  { request }: Order,
): { position: Position; qty: string } | undefined {
  const reserved = reservedBy(request);
  return reserved && { position: positionOf(account, reserved.productId), qty: reserved.qty };
}

function addTo(position: Position, total: 'frozen' | 'reserved', qty: string, undo: UndoLog): void {
  undo.assign(position, total, position[total].plus(qty));
}

function positionOf(account: Account, productId: string): Position {
  const position = account.positions.get(productId);
  if (!position) throw new Error(`An event names ${productId}, which ${account.customerId} has never held.`);
  return position;
}
