import { Failure } from '../../../messages/failure.js';
import {
  customerOf,
  isKeyUsed,
  newLotIds,
  positionAt,
  type Account,
  type Position,
} from '../../account/account.js';
import { checkNoActionDue } from '../../account/actions-due.js';
import type { Context } from '../../account/context.js';
import { freeQty, insufficientShares, unreservedLots } from '../../account/free-shares.js';
import { positionOn, type ResizedFreeze } from '../../account/freezes.js';
import type { Place } from '../../account/place.js';
import { timingOn } from '../../account/postings.js';
import { checkMayDeal, checkNotClosed } from '../../account/status.js';
import { notBefore } from '../../account/timing.js';
import { withTotal } from '../../account/total.js';
import { checkClockNotBeforeRun } from '../../catalog/actions.js';
import { productOf } from '../../catalog/catalog.js';
import { activeDistributorOf, distributorOf } from '../../catalog/distributors.js';
import { dateOf } from '../../dates.js';
import { centsOf, decimal, moneyText, sharesText, type Decimal } from '../../decimal.js';
import { asStored } from '../../decision.js';
import { LedgerError } from '../../errors.js';
import { say as forgery } from '../../forgery-wording.js';
import { receiptIdOf, transferIdOf } from '../../ids.js';
import { holdingAfterCredit, holdingAfterDebit } from '../../pricing/holding.js';
import { takeFirstIn } from '../../pricing/redemption.js';
import type { GroupId } from '../../units.js';
import { freezeOf } from '../freeze/decide.js';
import type { TransferEvent, TransferredLot, TransferRequest, TransferSide } from './events.js';
import { say } from './wording.js';

/** What the debit sends, and the credit and the arrival are made from. */
export type Consignment = Omit<TransferSide, 'holding'>;

export function idOfTransfer({
  from_customer_id: customer_id,
  distributor_id,
  client_request_id,
}: TransferRequest): GroupId {
  return transferIdOf({ customer_id, distributor_id, client_request_id });
}

export function idOfReceipt(request: TransferRequest): GroupId {
  return receiptIdOf(request.to_customer_id, idOfTransfer(request));
}

export function sendingPlace({ product_id, distributor_id }: TransferRequest): Place {
  return { productId: product_id, distributorId: distributor_id };
}

export function receivingPlace({ product_id, to_distributor_id }: TransferRequest): Place {
  return { productId: product_id, distributorId: to_distributor_id };
}

/** This comes before the debit, since the credit is never refused. */
export function checkReceiver(receiver: Account, request: TransferRequest, { catalog, now }: Context): void {
  checkNotClosed(receiver);
  activeDistributorOf(catalog, request.to_distributor_id);
  checkNoActionDue(receiver, catalog, request.product_id, dateOf(now));
}

/** No events means that the key is used. Locked shares go too, and keep their lock. */
export function transferOut(
  account: Account,
  request: TransferRequest,
  { catalog, now, groupId }: Context,
): TransferEvent[] {
  checkGroup(account.customerId === request.from_customer_id && groupId === idOfTransfer(request));
  if (isKeyUsed(account, groupId)) return [];
  // A court's order and a death do not wait for the holder.
  (request.reason === 'court' || request.reason === 'inheritance' ? customerOf : checkMayDeal)(account);
  const date = dateOf(now);
  const product = productOf(catalog, request.product_id);
  distributorOf(catalog, request.distributor_id);
  checkClockNotBeforeRun(product, date);
  checkNoActionDue(account, catalog, product.id, date);
  const place = sendingPlace(request);
  const position = positionOn(account, place, date);
  const qty = decimal(request.qty);
  const freezes =
    request.freeze_id === undefined ? [] : [afterSeizure(account, position, request.freeze_id, qty)];
  if (!position || (freezes.length === 0 && qty.gt(freeQty(position))))
    throw insufficientShares(place, position, qty, freeQty(position));
  // A freeze that overrode orders has shares that they reserve too.
  const rest = decimal(position.holding.qty).minus(qty);
  const offers = unreservedLots(
    position.reserved.gt(rest) ? { ...position, reserved: rest, orders: [] } : position,
  );
  const own = timingOn(date);
  const lots = takeFirstIn(offers, qty).map(({ lot, qty: taken }): TransferredLot => {
    const timing = notBefore(position.origins.get(lot.lot_id) ?? own, own, date);
    return { lot, qty: sharesText(taken), timing: timing === own ? undefined : timing };
  });
  const valuation = product.latestNav ?? { nav_date: date };
  const holding = holdingAfterDebit(position.holding, centsOf(qty), valuation);
  const cost_amount = moneyText(decimal(position.holding.cost_amount).minus(holding.cost_amount));
  const sent = { request: asStored(request), date, cost_amount, lots, freezes };
  return [
    {
      type: 'SharesTransferredOut',
      data: { ...sent, holding: withTotal(account, place, holding, valuation) },
    },
  ];
}

export function transferIn(
  account: Account,
  { request, date, cost_amount, lots: sent }: Consignment,
  { catalog, groupId }: Context,
): TransferEvent[] {
  checkGroup(account.customerId === request.to_customer_id && groupId === idOfReceipt(request));
  if (isKeyUsed(account, groupId)) return [];
  const ids = newLotIds(account);
  const lots = sent.map(({ lot: { confirmed_at, unlocks_on }, qty, timing }): TransferredLot => {
    const arrived_on = confirmed_at < date ? date : undefined;
    return {
      lot: { lot_id: ids.next().value, confirmed_at, qty, remain_qty: qty, unlocks_on, arrived_on },
      qty,
      timing,
    };
  });
  const place = receivingPlace(request);
  const valuation = productOf(catalog, request.product_id).latestNav ?? { nav_date: date };
  const holding = holdingAfterCredit(
    positionAt(account, place)?.holding,
    centsOf(request.qty),
    centsOf(cost_amount),
    valuation,
  );
  const reopens = account.status === 'closed' || undefined;
  const received = { transfer_id: idOfTransfer(request), request, date, cost_amount, lots, reopens } as const;
  return [
    {
      type: 'SharesTransferredIn',
      data: { ...received, holding: withTotal(account, place, holding, valuation) },
    },
  ];
}

export function recordArrival(
  account: Account,
  { request, date, cost_amount }: Omit<Consignment, 'lots'>,
  { groupId }: Context,
): TransferEvent[] {
  checkGroup(groupId === idOfTransfer(request));
  return account.records.inTransit.includes(groupId)
    ? [{ type: 'TransferArrived', data: { request, date, cost_amount } }]
    : [];
}

function afterSeizure(
  account: Account,
  position: Position | undefined,
  freeze_id: string,
  qty: Decimal,
): ResizedFreeze {
  freezeOf(account, freeze_id);
  const freeze = position?.freezes.find((each) => each.freeze_id === freeze_id);
  if (!freeze)
    throw new LedgerError('STATE_CONFLICT', say.freezeNotInForce({ freeze_id }), {
      freeze_id,
    });
  if (qty.gt(freeze.qty)) {
    const message = say.beyondFreeze({ freeze_id, frozen: freeze.qty, wanted: sharesText(qty) });
    throw new LedgerError('INSUFFICIENT_SHARES', message, {
      freeze_id,
      requested_qty: sharesText(qty),
      frozen_qty: freeze.qty,
    });
  }
  return { freeze_id, qty: sharesText(decimal(freeze.qty).minus(qty)), ends_on: freeze.ends_on };
}

function checkGroup(isRight: boolean): void {
  if (!isRight) throw new Failure(forgery.wrongPlace());
}
