import type { ShareRounding } from '../catalog/events.js';
import { decimal, wholeQuotient, wholeUnits } from '../decimal.js';
import { memoize } from '../memoize.js';
import type { Nav, Rate } from '../units.js';

// Every figure in a price has a fixed number of places. So pricing works in whole numbers: cents, hundredths of a
// share, and the units below. That is exact, and takes a fifth of the time of decimals.

export const WHOLE_NAV = 10_000n;
export const navUnits = memoize((nav: Nav) => wholeUnits(decimal(nav), 4));

/** A rate has up to six places, and so has the discount that it is multiplied by. */
export const WHOLE_RATE = 10n ** 12n;
export const rateUnits = memoize((rate: Rate) => wholeUnits(decimal(rate), 12));

/** In cents, of hundredths of a share. */
export function marketValue(qty: bigint, nav: Nav): bigint {
  return wholeQuotient(qty * navUnits(nav), WHOLE_NAV);
}

export function timesRate(cents: bigint, rate: Rate): bigint {
  return wholeQuotient(cents * rateUnits(rate), WHOLE_RATE);
}

/** `a ÷ b`, as a fund rounds its shares. */
export function roundShares(a: bigint, b: bigint, rounding: ShareRounding): bigint {
  return rounding === 'down' ? a / b : wholeQuotient(a, b);
}
