import type { Holding } from '../account/lots.js';
import type { DatedNav } from '../catalog/events.js';
import type { IsoDate } from '../dates.js';
import { centsOf, decimal, figureOf, unitsOf, wholeQuotient, wholeUnits, type Decimal } from '../decimal.js';
import { validationFailed } from '../errors.js';
import { memoize } from '../memoize.js';
import type { Money, Nav, Rate, Shares } from '../units.js';
import { say } from './wording.js';

// Every trade values two holdings. Their figures have fixed places, so they are worked out in whole hundredths,
// which takes a fifth of the time.

/** Every figure stays below 10^15, so that it fits the tables. */
const LIMIT_IN_CENTS = 10n ** 17n;

/** A NAV and a holding's gain have four places. */
const FOUR_PLACES = 10_000n;

const navUnits = memoize((nav: Nav) => wholeUnits(decimal(nav), 4));

/** The price that a holding is valued at. Without a NAV, only its date is known. */
export type Valuation = DatedNav | { readonly nav_date: IsoDate; readonly nav?: undefined };

export function holdingAfterDebit(before: Holding, qty: Decimal, valuation: Valuation): Holding {
  const held = unitsOf(before.qty);
  const left = held - centsOf(qty);
  return holdingOf(left, costOfRest(unitsOf(before.cost_amount), held, left), valuation);
}

/** Shares that leave take their part of the cost. All four figures are in hundredths. */
export function costOfRest(cost: bigint, held: bigint, left: bigint): bigint {
  return wholeQuotient(left * cost, held);
}

export function holdingAfterCredit(
  before: Holding | undefined,
  qty: Decimal,
  cost: Decimal,
  valuation: Valuation,
): Holding {
  const [held, paid] = before ? [unitsOf(before.qty), unitsOf(before.cost_amount)] : [0n, 0n];
  return holdingOf(held + centsOf(qty), paid + centsOf(cost), valuation);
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

/** In cents, of hundredths of a share. */
export function marketValue(qty: bigint, nav: Nav): bigint {
  return wholeQuotient(qty * navUnits(nav), FOUR_PLACES);
}

/** Of a value and a cost in cents. */
export function gainRatio(value: bigint, cost: bigint): Rate {
  return figureOf(cost === 0n ? 0n : wholeQuotient((value - cost) * FOUR_PLACES, cost), 4);
}

export function boundedText(cents: bigint): Shares & Money {
  const figure = figureOf(cents, 2);
  if (cents < LIMIT_IN_CENTS && cents > -LIMIT_IN_CENTS) return figure;
  throw validationFailed({ field: 'qty', message: say.figureTooLarge({ figure }) });
}
