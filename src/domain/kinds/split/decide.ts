import { nextLotId, type Account, type Position } from '../../account/account.js';
import { actionToGive } from '../../account/actions-due.js';
import type { Context } from '../../account/context.js';
import { oldestFirst } from '../../account/lots.js';
import type { Place } from '../../account/place.js';
import { entitledQty, isEntitled } from '../../account/timing.js';
import { withTotal } from '../../account/total.js';
import type { IsoDate } from '../../dates.js';
import { atLeastZero, centsOf, cut2, decimal, fromCents, sharesText, sum, Decimal } from '../../decimal.js';
import { groupIdOf } from '../../ids.js';
import { valuedHolding } from '../../pricing/holding.js';
import { rateUnits, roundShares, WHOLE_RATE } from '../../pricing/whole-units.js';
import type { Rate, Shares } from '../../units.js';
import { dayOfLot, interimChanges } from './days.js';
import type { Split, SplitEvent } from './events.js';

/** The lots keep their ids and dates, and the holding keeps its cost. */
export function splitShares(
  account: Account,
  place: Place,
  ex_date: IsoDate,
  context: Context,
): SplitEvent[] {
  const { action, position } = actionToGive(account, place, ex_date, context) ?? {};
  if (action?.kind !== 'split' || !position) return [];
  const {
    ratio,
    terms: { nav, share_rounding },
  } = action;
  const entitled = entitledQty(position, ex_date);
  const inNewShares = (qty: Decimal): Decimal =>
    fromCents(roundShares(centsOf(qty) * rateUnits(ratio), WHOLE_RATE, share_rounding));
  const changeOf = (qty: Decimal): Decimal => inNewShares(qty).minus(qty);
  const lots = scaledLots(account, position, ex_date, ratio, changeOf(entitled));
  const interim = interimChanges(position, ex_date, lots, changeOf);
  // Where the old shares were all sold before a late split, every claim is on new ones.
  const claims = entitled.isZero() ? { freezes: [], orders: [] } : position;
  const held = sum(lots.map(({ qty }) => qty)).plus(position.holding.qty);
  const scaled = (qty: Shares): Shares =>
    sharesText(qty === position.holding.qty ? held : cut2(decimal(qty).times(ratio)));
  const valuation = { nav, nav_date: ex_date };
  const cost = held.isZero() ? held : decimal(position.holding.cost_amount);
  const split: Split = {
    product_id: place.productId,
    distributor_id: place.distributorId,
    ex_date,
    ratio,
    share_rounding,
    entitled_qty: sharesText(entitled),
    new_qty: sharesText(inNewShares(entitled)),
    lots,
    ...(interim.length > 0 && { interim }),
    freezes: claims.freezes.map(({ freeze_id, qty, ends_on }) => ({
      freeze_id,
      previous_qty: qty,
      qty: scaled(qty),
      ends_on,
    })),
    holding: withTotal(account, place, valuedHolding(held, cost, valuation), valuation),
  };
  const orders = claims.orders.flatMap(({ request, ...order }): SplitEvent[] => {
    if (request.trade_type === 'subscribe' || request.qty === undefined) return [];
    const data = {
      order: { request: { ...request, qty: scaled(request.qty) }, ...order },
      previous_qty: request.qty,
    };
    return [{ type: 'OrderScaled', data: { group_id: groupIdOf(request, order.deferred_from), ...data } }];
  });
  return [{ type: 'SharesSplit', data: split }, ...orders];
}

/** Each entitled lot is cut, and the oldest takes what is left over of the whole change. */
function scaledLots(
  account: Account,
  position: Position,
  exDate: IsoDate,
  ratio: Rate,
  change: Decimal,
): Split['lots'] {
  const open = [...oldestFirst(position)];
  // Where a split was declared late, the entitled lots may have been sold since.
  if (open.length === 0 && change.gt(0))
    open.push({ lot_id: nextLotId(account), confirmed_at: exDate, qty: '0.00', remain_qty: '0.00' });
  const entitled = open.filter(({ lot_id }) => isEntitled(position, lot_id, exDate));
  const lots = (entitled.length > 0 ? entitled : open.slice(0, 1)).map((lot) => ({
    lot,
    remain: entitled.length > 0 ? cut2(decimal(lot.remain_qty).times(ratio)) : decimal(lot.remain_qty),
  }));
  let over = lots.reduce((left, { lot, remain }) => left.minus(remain).plus(lot.remain_qty), change);
  return lots.map(({ lot, remain: cut }) => {
    const remain = atLeastZero(cut.plus(over));
    over = over.minus(remain).plus(cut);
    const qty = sharesText(Decimal.max(remain, cut2(decimal(lot.qty).times(ratio))));
    const added = remain.minus(lot.remain_qty);
    const date = dayOfLot(position, lot, added, exDate);
    return {
      lot: { ...lot, qty, remain_qty: sharesText(remain) },
      qty: sharesText(added),
      ...(date > exDate && { date }),
    };
  });
}
