import { Failure } from '../../../messages/failure.js';
import { say } from './wording.js';

// Whole cents in BigInt, and nothing of the pricing code: a fault there cannot hide itself here.

/** Reports a recorded figure that is not what the others add up to. */
export type Balance = (field: string, recorded: string, expected: bigint) => void;

/** A holding's shares and cost. */
export interface Held {
  readonly qty: bigint;
  readonly cost: bigint;
}

/** A NAV has 4 places, so shares times NAV comes in 10,000ths of a cent. */
const NAV_UNITS = 10_000n;

function units(figure: string | undefined, places: number): bigint {
  if (figure?.at(-places - 1) !== '.') throw new Failure(say.notAFigure({ figure: String(figure), places }));
  return BigInt(figure.replace('.', ''));
}

export function cents(figure: string | undefined): bigint {
  return units(figure, 2);
}

export function totalQty(lots: readonly { readonly qty: string }[]): bigint {
  return lots.reduce((total, { qty }) => total + cents(qty), 0n);
}

/** Some cents, not negative, times a factor of any number of places. */
export function times(amount: bigint, factor: string, rounding: 'half_up' | 'down'): bigint {
  const places = factor.length - 1 - factor.indexOf('.');
  const [product, unit] = [amount * units(factor, places), 10n ** BigInt(places)];
  return rounding === 'down' ? product / unit : halfUp(product, unit);
}

/** The cost that stays when some of a holding's shares leave. */
export function costLeft({ qty, cost }: Held, leaving: bigint): bigint {
  return halfUp(cost * (qty - leaving), qty);
}

/** However the fund rounds, the shares are worth the money to within a hundredth of a share. */
export function checkSharesBought(amount: string, qty: string, nav: string): void {
  const price = units(nav, 4);
  const gap = cents(amount) * NAV_UNITS - cents(qty) * price;
  if (gap >= price || -gap >= price) throw new Failure(say.doesNotBuy({ amount, qty, nav }));
}

export function printed(amount: bigint): string {
  const digits = String(amount < 0n ? -amount : amount).padStart(3, '0');
  return `${amount < 0n ? '-' : ''}${digits.slice(0, -2)}.${digits.slice(-2)}`;
}

function halfUp(dividend: bigint, divisor: bigint): bigint {
  return (2n * dividend + divisor) / (2n * divisor);
}
