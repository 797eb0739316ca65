import type { Account } from '../../domain/account/account.js';
import type { Credit } from '../../domain/account/events.js';
import { oldestFirst } from '../../domain/account/lot-queue.js';
import type { Adjustment } from '../../domain/account/requests.js';
import { atLeastZero, decimal, fixed2, sum, type Decimal } from '../../domain/decimal.js';
import { keyDigitsOf } from '../../domain/ids.js';
import type { AdjustmentRow } from '../schemas.js';
import type { Difference } from './reprice.js';

export interface Remedy {
  /** What earlier remedies for the trade come to. */
  readonly adjustedQty: string;
  /** Undefined once nothing is left to put right. */
  readonly adjustment: AdjustmentRow | undefined;
}

/**
 * The adjustment that a trade still needs. A trade's remedies are numbered, so the next has the same id until it
 * is imported: no list, however old or often saved, can put the same difference right twice.
 */
export function remedyFor(account: Account, groupId: string, credit: Credit, difference: Difference): Remedy {
  const earlier: Adjustment[] = [];
  const nextId = (): string => `NAV-${keyDigitsOf(groupId)}-${earlier.length + 1}`;
  for (let made; (made = account.adjustments.get(nextId()));) earlier.push(made);

  const adjusted = sum(earlier.map(({ qty }) => qty));
  const qty = difference.qty.minus(adjusted);
  if (qty.isZero()) return { adjustedQty: fixed2(adjusted), adjustment: undefined };
  const cost = difference.cost.minus(sum(earlier.map(signedCost)));
  const adjustment = {
    adjustment_id: nextId(),
    customer_id: account.customerId,
    product_id: credit.product_id,
    qty: fixed2(qty),
    date: credit.trade_date,
    reason: `NAV correction: the trade should have bought ${fixed2(difference.qty.plus(credit.qty))} shares, not ${credit.qty}`,
    lot_id: qty.isNegative() && stillHolds(account, credit, qty.abs()) ? credit.lot.lot_id : null,
    // An adjustment's cost moves the same way as its shares.
    cost_amount: fixed2(atLeastZero(qty.isNegative() ? cost.neg() : cost)),
    group_id: groupId,
  };
  return { adjustedQty: fixed2(adjusted), adjustment };
}

function signedCost({ qty, cost_amount = '0' }: Adjustment): Decimal {
  return qty.startsWith('-') ? decimal(cost_amount).neg() : decimal(cost_amount);
}

function stillHolds(account: Account, { product_id, lot }: Credit, qty: Decimal): boolean {
  const position = account.positions.get(product_id);
  for (const { lot_id, remain_qty } of position ? oldestFirst(position) : []) {
    if (lot_id === lot.lot_id) return qty.lte(remain_qty);
  }
  return false;
}
