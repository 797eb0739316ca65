import { Failure } from '../../../messages/failure.js';
import type { Account, Position } from '../../account/account.js';
import { checkNoActionDue, earliestOrder } from '../../account/actions-due.js';
import type { Context } from '../../account/context.js';
import { freeQty, unreservedLots } from '../../account/free-shares.js';
import { positionOn } from '../../account/freezes.js';
import { oldestFirst } from '../../account/lots.js';
import type { Place } from '../../account/place.js';
import { withTotal } from '../../account/total.js';
import { paidThrough, unpaidIncome } from '../../account/unpaid-income.js';
import { productOf } from '../../catalog/catalog.js';
import { lastRow } from '../../catalog/income-rows.js';
import { PAR } from '../../catalog/income.js';
import { dateOf, type IsoDate } from '../../dates.js';
import {
  atLeastZero,
  centsOf,
  moneyText,
  sharesText,
  smaller,
  sum,
  ZERO,
  type Decimal,
} from '../../decimal.js';
import { LedgerError } from '../../errors.js';
import { say as forgery } from '../../forgery-wording.js';
import { holdingGroupIdOf } from '../../ids.js';
import { holdingAfterCredit, holdingAfterDebit } from '../../pricing/holding.js';
import { takeFirstIn } from '../../pricing/redemption.js';
import type { Carry, CarryEvent } from './events.js';
import { say } from './wording.js';

/** Turns a holding's unpaid income through a date into shares. One that has to be passed over is a `STATE_CONFLICT`. */
export function carryIncome(
  account: Account,
  place: Place,
  date: IsoDate,
  { catalog, now, groupId }: Context,
): CarryEvent[] {
  const product = productOf(catalog, place.productId);
  if (
    product.carriedThrough < date ||
    groupId !== holdingGroupIdOf('income', account.customerId, place, date)
  )
    throw new Failure(forgery.noCarry({ product_id: product.id, date }));
  const position = positionOn(account, place, dateOf(now));
  const through = lastRow(product.income, date)?.date ?? '';
  if (!position || position.carried.through >= through) return [];
  // A trade has settled later days already, and these with them.
  if (paidThrough(position, through) > through) return [];
  checkNoOrderInTheWay(account, position, date);
  checkNoActionDue(account, catalog, product.id, date, [place.distributorId]);
  const income = unpaidIncome(position, product, catalog, through);
  const lots = income.isNegative() ? takenFor(position, income.neg(), date) : addedFor(position, income);
  const qty = sum(lots.map((change) => change.qty));
  const cash = lots.length === 0 ? atLeastZero(income) : ZERO;
  if (qty.isZero() && cash.isZero()) return [];
  const valuation = { nav: PAR, nav_date: date };
  const holding = qty.isNegative()
    ? holdingAfterDebit(position.holding, -centsOf(qty), valuation)
    : holdingAfterCredit(position.holding, centsOf(qty), centsOf(qty), valuation);
  const data = {
    product_id: place.productId,
    distributor_id: place.distributorId,
    date,
    through,
    income: moneyText(income),
    qty: sharesText(qty),
    cash_paid: moneyText(cash),
    unpaid_income: moneyText(income.minus(qty).minus(cash)),
    lots,
    holding: withTotal(account, place, holding, valuation),
  };
  return [{ type: 'IncomeCarried', data }];
}

/** An order for all the shares settles the income itself, and an earlier one has yet to change what earns. */
function checkNoOrderInTheWay(account: Account, position: Position, date: IsoDate): void {
  const earliest = earliestOrder(account, position);
  if (!earliest) return;
  const isForAll = !position.reserved.isZero() && position.reserved.gte(position.holding.qty);
  if (!isForAll && earliest.date > date) return;
  const why = isForAll
    ? say.allReserved()
    : say.orderPending({ group_id: earliest.groupId, date: earliest.date });
  throw new LedgerError('STATE_CONFLICT', say.staysUnpaid({ why }), {
    held_back_by: earliest.groupId,
  });
}

function addedFor(position: Position, income: Decimal): Carry['lots'] {
  const [oldest] = oldestFirst(position);
  if (!oldest || income.isZero()) return [];
  const lot = {
    ...oldest,
    qty: sharesText(income.plus(oldest.qty)),
    remain_qty: sharesText(income.plus(oldest.remain_qty)),
  };
  return [{ lot, qty: sharesText(income) }];
}

/** Only from lots that were there by the date, or else a view as of it would show fewer than no shares. */
function takenFor(position: Position, loss: Decimal, date: IsoDate): Carry['lots'] {
  const offers = [...unreservedLots(position)].filter(({ lot }) => {
    const { earnsAfter = '', orderedOn = '' } = position.origins.get(lot.lot_id) ?? {};
    return earnsAfter <= date && orderedOn <= date;
  });
  const qty = smaller(loss, smaller(atLeastZero(freeQty(position)), sum(offers.map(({ free }) => free))));
  return qty.isZero()
    ? []
    : takeFirstIn(offers, qty).map((take) => ({ lot: take.lot, qty: sharesText(take.qty.neg()) }));
}
