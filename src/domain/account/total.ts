import { decimal, type Decimal } from '../decimal.js';
import { valuedHolding, type Valuation } from '../pricing/holding.js';
import { positionsIn, type Account } from './account.js';
import type { Holding } from './lots.js';
import type { Place } from './place.js';

/** A holding as a movement leaves it, with the customer's total in the fund if that is another figure. */
export function withTotal(account: Account, place: Place, holding: Holding, valuation: Valuation): Holding {
  if (
    account.portfolio.distributors.length === 1 &&
    account.portfolio.distributors[0] === place.distributorId
  )
    return holding;
  const others = positionsIn(account, place.productId).filter(
    (other) => other.distributorId !== place.distributorId && other.holding.qty !== '0.00',
  );
  if (others.length === 0) return holding;
  const total = (figure: 'qty' | 'cost_amount'): Decimal =>
    others.reduce((sum, other) => sum.plus(other.holding[figure]), decimal(holding[figure]));
  return { ...holding, total: valuedHolding(total('qty'), total('cost_amount'), valuation) };
}
