import { isDeepStrictEqual } from 'node:util';
import { customerOf, nextLotId, positionAt, type Account, type Position } from '../../account/account.js';
import { checkNoActionDue } from '../../account/actions-due.js';
import type { Context } from '../../account/context.js';
import { checkNotFarAhead, checkRoomForLots, newLot } from '../../account/credit.js';
import { freeQty, insufficientShares, openLot, unreservedLots } from '../../account/free-shares.js';
import { positionOn } from '../../account/freezes.js';
import type { Holding } from '../../account/lots.js';
import { placeOf } from '../../account/place.js';
import { checkNotClosed } from '../../account/status.js';
import { withTotal } from '../../account/total.js';
import { checkNotBeforeRun } from '../../catalog/actions.js';
import { productOf, type Product } from '../../catalog/catalog.js';
import { distributorOf } from '../../catalog/distributors.js';
import { termsAt } from '../../catalog/fund.js';
import { liveMoment } from '../../catalog/versions.js';
import { dateOf, type IsoDate } from '../../dates.js';
import { centsOf, decimal, sharesText, ZERO, type Decimal } from '../../decimal.js';
import { asStored } from '../../decision.js';
import { LedgerError, validationFailed } from '../../errors.js';
import { lotNumberOf } from '../../ids.js';
import {
  holdingAfterCredit,
  holdingAfterDebit,
  valuedHolding,
  type Valuation,
} from '../../pricing/holding.js';
import { takeFirstIn, withRemainder, type Take } from '../../pricing/redemption.js';
import type { LotId } from '../../units.js';
import { field } from '../../wording.js';
import type { AdjustedLot, Adjustment, AdjustmentEvent } from './events.js';
import { say } from './wording.js';

interface Adjusted {
  readonly lots: readonly AdjustedLot[];
  readonly holding: Holding;
}

/**
 * A credit is a new lot. A debit takes free shares, locked or not, from the named lot or first in, first out.
 * `force` lets it be dated in books that are closed.
 */
export function adjustShares(
  account: Account,
  input: Adjustment,
  force: boolean,
  context: Context,
): AdjustmentEvent[] {
  customerOf(account);
  const adjustment = asStored(input);
  const stored = account.records.adjustments.get(adjustment.adjustment_id);
  if (isDeepStrictEqual(stored, adjustment)) return [];
  if (stored) {
    const message = say.idUsed({ adjustment_id: adjustment.adjustment_id });
    throw new LedgerError('STATE_CONFLICT', message);
  }
  const today = dateOf(context.now);
  if (adjustment.date > today) throw validationFailed({ field: 'date', message: field.future() });
  const product = productOf(context.catalog, adjustment.product_id);
  distributorOf(context.catalog, adjustment.distributor_id);
  checkNotBeforeRun(product, 'date', adjustment.date);
  if (adjustment.date < product.fixedThrough && !force) {
    const message = say.rewritesBooks({ date: product.fixedThrough });
    throw validationFailed({ field: 'date', message });
  }
  checkNotClosed(account);
  checkNoActionDue(account, context.catalog, product.id, today);
  const valuation = product.latestNav ?? { nav_date: adjustment.date };
  const { lots, holding } = adjustment.qty.startsWith('-')
    ? debit(account, adjustment, valuation, today)
    : credit(account, adjustment, valuation, product, context);
  return [
    {
      type: 'SharesAdjusted',
      data: { adjustment, lots, holding: withTotal(account, placeOf(adjustment), holding, valuation) },
    },
  ];
}

function credit(
  account: Account,
  adjustment: Adjustment,
  valuation: Valuation,
  product: Product,
  { now, rulesVersion }: Context,
): Adjusted {
  const { qty, date, lot_id, cost_amount = '0', confirmed_at = date } = adjustment;
  if (
    lot_id !== undefined &&
    (account.records.openingLots.has(lot_id) ||
      account.records.adjustedLots.has(lot_id) ||
      lotNumberOf(lot_id) !== undefined)
  ) {
    throw validationFailed({
      field: 'lot_id',
      message: say.lotTaken({ lot_id }),
    });
  }
  checkNotFarAhead('confirmed_at', confirmed_at, now);
  checkRoomForLots(account, placeOf(adjustment), 1, rulesVersion);
  const lot = newLot(lot_id ?? nextLotId(account), confirmed_at, qty, termsAt(product, liveMoment(now)));
  const before = positionAt(account, placeOf(adjustment))?.holding;
  return {
    lots: [{ lot: confirmed_at < date ? { ...lot, arrived_on: date } : lot, qty }],
    holding: holdingAfterCredit(before, centsOf(qty), centsOf(cost_amount), valuation),
  };
}

function debit(account: Account, adjustment: Adjustment, valuation: Valuation, today: IsoDate): Adjusted {
  const { lot_id, cost_amount, date } = adjustment;
  if (adjustment.confirmed_at !== undefined)
    throw validationFailed({
      field: 'confirmed_at',
      message: say.onlyForCredit(),
    });
  const qty = decimal(adjustment.qty).abs();
  const position = positionOn(account, placeOf(adjustment), today);
  const free = freeQty(position);
  if (!position || qty.gt(free)) throw insufficientShares(placeOf(adjustment), position, qty, free);
  const takes =
    lot_id === undefined ? takeFirstIn(unreservedLots(position), qty) : [takeFromLot(position, lot_id, qty)];
  // Or else a view as of that date would show fewer than no shares.
  const later = date < today && takes.find(({ lot }) => (lot.arrived_on ?? lot.confirmed_at) > date)?.lot;
  if (later) {
    const message = say.beforeLot({ date: later.arrived_on ?? later.confirmed_at, lot_id: later.lot_id });
    throw validationFailed({ field: 'date', message });
  }
  return {
    lots: takes.map((take) => ({ lot: take.lot, qty: sharesText(take.qty.neg()) })),
    holding:
      cost_amount === undefined
        ? holdingAfterDebit(position.holding, centsOf(qty), valuation)
        : withCostRemoved(position.holding, qty, cost_amount, valuation),
  };
}

function takeFromLot(position: Position, lotId: LotId, qty: Decimal): Take {
  const found = openLot(position, lotId);
  if (!found)
    throw validationFailed({
      field: 'lot_id',
      message: say.noSuchLot({ lot_id: lotId, product_id: position.productId }),
    });
  const { lot, free } = found;
  if (qty.gt(free)) throw insufficientShares({ ...position, lotId }, position, qty, free);
  return { lot: withRemainder(lot, decimal(lot.remain_qty).minus(qty)), qty };
}

function withCostRemoved(before: Holding, qty: Decimal, cost: string, valuation: Valuation): Holding {
  const costLeft = decimal(before.cost_amount).minus(cost);
  if (costLeft.lt(0)) {
    throw validationFailed({
      field: 'cost_amount',
      message: say.aboveCost({ cost: before.cost_amount }),
    });
  }
  const left = decimal(before.qty).minus(qty);
  return valuedHolding(left, left.isZero() ? ZERO : costLeft, valuation);
}
