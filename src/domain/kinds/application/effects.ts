import { Failure } from '../../../messages/failure.js';
import { customerOf, isKeyUsed, type Account } from '../../account/account.js';
import type { Context } from '../../account/context.js';
import { positionOn } from '../../account/freezes.js';
import { checkMayDeal, checkNotClosed } from '../../account/status.js';
import { productOf } from '../../catalog/catalog.js';
import { activeDistributorOf } from '../../catalog/distributors.js';
import { dateOf } from '../../dates.js';
import { sum } from '../../decimal.js';
import { keyReused } from '../../errors.js';
import { explanationOf } from '../../explanation.js';
import { say as forgery } from '../../forgery-wording.js';
import { groupIdOf } from '../../ids.js';
import type { GroupId } from '../../units.js';
import type { AccountStatus, StatusEvent } from '../account-status/events.js';
import { accountStatusKind } from '../account-status/kind.js';
import type { AlertEvent } from '../alert/events.js';
import { putCustomer } from '../customer/decide.js';
import type { CustomerEvent } from '../customer/events.js';
import { chooseMethod } from '../dividend/decide.js';
import type { DividendEvent } from '../dividend/events.js';
import { freezeShares, releaseShares } from '../freeze/decide.js';
import type { FreezeEvent } from '../freeze/events.js';
import { movedOrder } from '../trade/closures.js';
import type { TradeEvent } from '../trade/events.js';
import { decideTrade } from '../trade/place.js';
import { productsOf, TRADE_TYPES, type TradeRequest } from '../trade/requests.js';
import { checkReceiver, idOfTransfer, transferOut } from '../transfer/decide.js';
import type { TransferEvent } from '../transfer/events.js';
import { numberOf, type Application, type Asked, type Instruction } from './events.js';
import { serialNumberOf } from './ids.js';
import { Declined, RETURN } from './return-codes.js';
import { say } from './wording.js';

/** What an application does, by the commands of the other kinds. An order or a transfer has a group. */
export interface Effect {
  readonly events: (
    AlertEvent | CustomerEvent | DividendEvent | FreezeEvent | StatusEvent | TradeEvent | TransferEvent
  )[];
  readonly groupId?: GroupId | undefined;
}

/** The group that an instruction opens if it is accepted. */
export function groupOpenedBy(instruction: Instruction): GroupId | undefined {
  if (instruction.type === 'order') return groupIdOf(instruction.request as TradeRequest);
  return instruction.type === 'transfer' ? idOfTransfer(instruction.request) : undefined;
}

export function effectOf(account: Account, { application, instruction }: Asked, outer: Context): Effect {
  const groupId = groupOpenedBy(instruction);
  const context = groupId ? { ...outer, groupId } : outer;
  if (groupId && isKeyUsed(account, groupId)) throw keyReused(application.fields.AppSheetSerialNo ?? '');
  switch (instruction.type) {
    case 'refuse':
      throw new Declined(instruction.return_code, explanationOf(instruction));
    case 'find_owner':
      throw new Declined(RETURN.unknownAccount, say.unknownTradingAccount());
    case 'open':
      activeDistributorOf(context.catalog, application.distributor_id);
      return {
        events: account.customer
          ? statusEvents(
              account,
              account.status === 'closed' ? 'active' : account.status,
              application,
              context,
            )
          : putCustomer(account, instruction.change, context),
      };
    case 'change':
      checkNotClosed(account);
      return { events: putCustomer(account, instruction.change, context) };
    case 'add_trading_account':
      checkNotClosed(account);
      activeDistributorOf(context.catalog, application.distributor_id);
      if (!fitsCertificate(account, instruction.certificate))
        throw new Declined(RETURN.badCertificate, say.otherCertificate());
      return { events: [] };
    case 'close':
      checkMayDeal(account);
      return { events: statusEvents(account, 'closed', application, context) };
    case 'order': {
      const request = instruction.request as TradeRequest;
      if (request.customer_id !== account.customerId) throw new Failure(forgery.otherAccount());
      return { groupId, events: decideTrade(account, { request, dealing: 'order', late: true }, context) };
    }
    case 'cancel':
      return cancellation(account, application, instruction.key, context);
    case 'transfer':
      checkReceiver(account, instruction.request, context);
      return { groupId, events: transferOut(account, instruction.request, context) };
    case 'choose':
      return { events: chooseMethod(account, instruction.choice, context) };
    case 'freeze':
      return { events: freezeShares(account, instruction.request, context) };
    case 'release':
      return { events: releases(account, application, instruction, context) };
  }
}

/** An account that was opened in another way has no certificate until a distributor names one. */
export function fitsCertificate({ exchange }: Account, certificate: string | undefined): boolean {
  return !certificate || !exchange?.certificates.length || exchange.certificates.includes(certificate);
}

function statusEvents(
  account: Account,
  status: AccountStatus,
  { distributor_id, fields }: Application,
  context: Context,
): Effect['events'] {
  const change = {
    status,
    reason: `Application ${fields.AppSheetSerialNo} of distributor ${distributor_id}`,
  };
  return accountStatusKind.commands.SetAccountStatus(account, { type: 'SetAccountStatus', change }, context);
}

/** It counts from when the distributor took it, as the order does, and is honoured until the order's day is fixed. */
function cancellation(account: Account, application: Application, key: string, { catalog }: Context): Effect {
  customerOf(account);
  const { distributor_id, applied_at = '' } = application;
  for (const trade_type of TRADE_TYPES) {
    const groupId = groupIdOf({
      trade_type,
      customer_id: account.customerId,
      distributor_id,
      client_request_id: key,
    });
    const order = account.portfolio.pendingOrders.get(groupId);
    if (!order) continue;
    const { trade_date, cancel_until } = movedOrder(order, catalog) ?? order;
    if (applied_at >= cancel_until)
      throw new Declined(RETURN.badCancel, say.cancelTooLate({ date: trade_date }));
    if (productsOf(order.request).some((id) => productOf(catalog, id).fixedThrough >= trade_date))
      throw new Declined(RETURN.badCancel, say.dayFixed({ date: trade_date }));
    return { groupId, events: [{ type: 'OrderCancelled', data: { order } }] };
  }
  throw new Declined(RETURN.badCancel, say.noOrder({ key }));
}

/** A distributor releases only what its own applications froze, and only whole freezes. */
function releases(
  account: Account,
  application: Application,
  { product_id: productId, qty }: Extract<Instruction, { type: 'release' }>,
  { catalog, now }: Context,
): FreezeEvent[] {
  customerOf(account);
  productOf(catalog, productId);
  const { OriginalSerialNo: serial, OriginalAppSheetNo: number } = application.fields;
  const position = positionOn(account, { productId, distributorId: application.distributor_id }, dateOf(now));
  const named = (position?.freezes ?? []).filter(
    ({ freeze_id, client_request_id: key }) =>
      key !== undefined &&
      account.exchange?.numbers.has(numberOf(application, key)) &&
      (number ?? key) === key &&
      (!serial || serial === serialNumberOf(account.customerId, freeze_id)),
  );
  if (named.length === 0) throw new Declined(RETURN.unknownFreeze, say.noFreeze());
  const whole = named.find((freeze) => freeze.qty === qty || freeze.requested_qty === qty);
  if (!whole && !sum(named.map((freeze) => freeze.qty)).eq(qty))
    throw new Declined(RETURN.badShares, say.notWhole({ qty }));
  return (whole ? [whole] : named).flatMap(({ freeze_id }) => releaseShares(account, freeze_id));
}
