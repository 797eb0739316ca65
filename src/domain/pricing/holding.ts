import type { Holding } from '../account/lots.js';
import type { DatedNav } from '../catalog/events.js';
import type { IsoDate } from '../dates.js';
import {
  decimal,
  memoizedDecimal,
  moneyText,
  padded,
  quotient,
  rateText,
  round2,
  sharesText,
  ZERO,
  type Decimal,
} from '../decimal.js';
import { validationFailed } from '../errors.js';
import type { Nav } from '../units.js';

/** Every figure stays below 10^15, so that it fits the tables. */
const MAX_EXPONENT = 14;

/** The price that a holding is valued at. Without a NAV, only its date is known. */
export type Valuation = DatedNav | { readonly nav_date: IsoDate; readonly nav?: undefined };

export function holdingAfterDebit(before: Holding, qty: Decimal, valuation: Valuation): Holding {
  const held = decimal(before.qty);
  const left = held.minus(qty);
  return valuedHolding(left, costOfRest(before.cost_amount, held, left), valuation);
}

/** Shares that leave take their part of the cost. */
export function costOfRest(cost: Decimal | string, held: Decimal, left: Decimal): Decimal {
  return quotient(left.times(cost), held, 2);
}

export function holdingAfterCredit(
  before: Holding | undefined,
  qty: Decimal,
  cost: Decimal,
  valuation: Valuation,
): Holding {
  return before
    ? valuedHolding(qty.plus(before.qty), cost.plus(before.cost_amount), valuation)
    : valuedHolding(qty, cost, valuation);
}

export function valuedHolding(qty: Decimal, cost: Decimal, { nav, nav_date }: Valuation): Holding {
  const value = nav === undefined ? undefined : marketValue(qty, nav);
  return {
    qty: sharesText(bounded(qty)),
    cost_amount: moneyText(bounded(cost)),
    market_value: value ? moneyText(bounded(value)) : null,
    as_of: nav_date,
    pnl_pct: value ? rateText(gainRatio(value, cost)) : null,
  };
}

export function marketValue(qty: Decimal, nav: Nav): Decimal {
  return round2(qty.times(memoizedDecimal(nav)));
}

export function gainRatio(value: Decimal, cost: Decimal): Decimal {
  return cost.isZero() ? ZERO : quotient(value.minus(cost), cost, 4);
}

export function bounded(value: Decimal): Decimal {
  if (value.e <= MAX_EXPONENT) return value;
  throw validationFailed({
    field: 'qty',
    message: `would leave a figure of ${padded(value, 2)}; the limit is 10^15`,
  });
}
