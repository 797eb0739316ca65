import { isDeepStrictEqual } from 'node:util';
import {
  customerOf,
  freeQty,
  insufficientShares,
  nextLotId,
  type Account,
  type Position,
} from '../../account/account.js';
import type { Context } from '../../account/context.js';
import { oldestFirst, type Holding, type Lot } from '../../account/lots.js';
import { productOf } from '../../catalog/catalog.js';
import { dateOf } from '../../dates.js';
import { atLeastZero, decimal, sharesText, ZERO, type Decimal } from '../../decimal.js';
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
import type { LotId, ProductId } from '../../units.js';
import type { AdjustedLot, Adjustment, AdjustmentEvent } from './events.js';

interface Adjusted {
  readonly lots: readonly AdjustedLot[];
  readonly holding: Holding;
}

/** A credit is a new lot, dated `date`. A debit takes free shares, from the named lot or first in, first out. */
export function adjustShares(
  account: Account,
  input: Adjustment,
  { catalog, now }: Context,
): AdjustmentEvent[] {
  customerOf(account);
  const adjustment = asStored(input);
  const stored = account.records.adjustments.get(adjustment.adjustment_id);
  if (isDeepStrictEqual(stored, adjustment)) return [];
  if (stored) {
    const message = `Adjustment ${adjustment.adjustment_id} was made with other figures. Give this one a new id.`;
    throw new LedgerError('STATE_CONFLICT', message);
  }
  if (adjustment.date > dateOf(now))
    throw validationFailed({ field: 'date', message: 'must not be in the future' });
  const valuation = productOf(catalog, adjustment.product_id).latestNav ?? { nav_date: adjustment.date };
  const moved = (adjustment.qty.startsWith('-') ? debit : credit)(account, adjustment, valuation);
  // Or else a view as of that date would show fewer than no shares.
  const later =
    adjustment.date < dateOf(now) && moved.lots.find(({ lot }) => lot.confirmed_at > adjustment.date)?.lot;
  if (later)
    throw validationFailed({
      field: 'date',
      message: `is before ${later.confirmed_at}, the date of lot ${later.lot_id}`,
    });
  return [{ type: 'SharesAdjusted', data: { adjustment, ...moved } }];
}

function credit(account: Account, adjustment: Adjustment, valuation: Valuation): Adjusted {
  const { qty, date, product_id, lot_id, cost_amount = '0' } = adjustment;
  if (
    lot_id !== undefined &&
    (account.records.openingLots.has(lot_id) ||
      account.records.adjustedLots.has(lot_id) ||
      lotNumberOf(lot_id) !== undefined)
  ) {
    throw validationFailed({
      field: 'lot_id',
      message: `${lot_id} is taken. A credit is a new lot: give it a new id, or none`,
    });
  }
  const before = account.portfolio.positions.get(product_id)?.holding;
  return {
    lots: [{ lot: { lot_id: lot_id ?? nextLotId(account), confirmed_at: date, qty, remain_qty: qty }, qty }],
    holding: holdingAfterCredit(before, decimal(qty), decimal(cost_amount), valuation),
  };
}

function debit(account: Account, adjustment: Adjustment, valuation: Valuation): Adjusted {
  const { product_id, lot_id, cost_amount } = adjustment;
  const qty = decimal(adjustment.qty).abs();
  const position = account.portfolio.positions.get(product_id);
  const free = freeQty(position);
  if (!position || qty.gt(free)) throw insufficientShares(product_id, qty, free);
  const takes =
    lot_id === undefined
      ? takeFirstIn(oldestFirst(position), qty, position.reserved)
      : [takeFromLot(position, product_id, lot_id, qty)];
  return {
    lots: takes.map((take) => ({ lot: take.lot, qty: sharesText(take.qty.neg()) })),
    holding:
      cost_amount === undefined
        ? holdingAfterDebit(position.holding, qty, valuation)
        : withCostRemoved(position.holding, qty, cost_amount, valuation),
  };
}

function takeFromLot(position: Position, productId: ProductId, lotId: LotId, qty: Decimal): Take {
  const found = openLot(position, lotId);
  if (!found)
    throw validationFailed({ field: 'lot_id', message: `${lotId} is not an open lot of ${productId}` });
  const { lot, free } = found;
  if (qty.gt(free)) throw insufficientShares(`${productId} in lot ${lotId}`, qty, free);
  return { lot: withRemainder(lot, decimal(lot.remain_qty).minus(qty)), qty };
}

/** A lot, with the shares of it that no order has reserved. Orders reserve the oldest. */
export function openLot(position: Position, lotId: LotId): { lot: Lot; free: Decimal } | undefined {
  let reserved = position.reserved;
  for (const lot of oldestFirst(position)) {
    if (lot.lot_id === lotId) return { lot, free: atLeastZero(decimal(lot.remain_qty).minus(reserved)) };
    if (!reserved.isZero()) reserved = atLeastZero(reserved.minus(lot.remain_qty));
  }
  return undefined;
}

function withCostRemoved(before: Holding, qty: Decimal, cost: string, valuation: Valuation): Holding {
  const costLeft = decimal(before.cost_amount).minus(cost);
  if (costLeft.lt(0)) {
    throw validationFailed({
      field: 'cost_amount',
      message: `is more than the holding's cost of ${before.cost_amount}`,
    });
  }
  const left = decimal(before.qty).minus(qty);
  return valuedHolding(left, left.isZero() ? ZERO : costLeft, valuation);
}
