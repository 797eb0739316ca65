import type { Holding } from '../account/lots.js';
import type { DatedNav } from '../catalog/events.js';
import type { IsoDate } from '../dates.js';
import { centsOf, centsText, figureOf, unitsOf, wholeQuotient, type Decimal } from '../decimal.js';
import { validationFailed } from '../errors.js';
import type { Money, Rate, Shares } from '../units.js';
import { marketValue } from './whole-units.js';
import { say } from './wording.js';

// Amounts are in cents, and shares in hundredths.

/** Every figure stays below 10^15, so that it fits the tables. */
const LIMIT_IN_CENTS = 10n ** 17n;

/** A holding's gain has four places. */
const FOUR_PLACES = 10_000n;

/** The price that a holding is valued at. Without a NAV, only its date is known. */
export type Valuation = DatedNav | { readonly nav_date: IsoDate; readonly nav?: undefined };

export function holdingAfterDebit(before: Holding, qty: bigint, valuation: Valuation): Holding {
  const held = unitsOf(before.qty);
  const left = held - qty;
  return holdingOf(left, costOfRest(unitsOf(before.cost_amount), held, left), valuation);
}

/** Shares that leave take their part of the cost. */
export function costOfRest(cost: bigint, held: bigint, left: bigint): bigint {
  return wholeQuotient(left * cost, held);
}

export function holdingAfterCredit(
  before: Holding | undefined,
  qty: bigint,
  cost: bigint,
  valuation: Valuation,
): Holding {
  const [held, paid] = before ? [unitsOf(before.qty), unitsOf(before.cost_amount)] : [0n, 0n];
  return holdingOf(held + qty, paid + cost, valuation);
}

export function valuedHolding(qty: Decimal, cost: Decimal, valuation: Valuation): Holding {
  return holdingOf(centsOf(qty), centsOf(cost), valuation);
}

function holdingOf(qty: bigint, cost: bigint, { nav, nav_date }: Valuation): Holding {
  const value = nav === undefined ? undefined : marketValue(qty, nav);
  return {
    qty: boundedText(qty),
    cost_amount: boundedText(cost),
    market_value: value === undefined ? null : boundedText(value),
    as_of: nav_date,
    pnl_pct: value === undefined ? null : gainRatio(value, cost),
  };
}

/** Of a value and a cost in cents. */
export function gainRatio(value: bigint, cost: bigint): Rate {
  return figureOf(cost === 0n ? 0n : wholeQuotient((value - cost) * FOUR_PLACES, cost), 4);
}

export function boundedText(cents: bigint): Shares & Money {
  const figure = centsText(cents);
  if (cents < LIMIT_IN_CENTS && cents > -LIMIT_IN_CENTS) return figure;
  throw validationFailed({ field: 'qty', message: say.figureTooLarge({ figure }) });
}
