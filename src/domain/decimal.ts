import { Decimal as DecimalJs } from 'decimal.js';
import { memoize } from './memoize.js';
import type { Money, Rate, Shares } from './units.js';

/**
 * 48 digits hold every sum and product of our figures exactly. A quotient is cut there, not rounded, so
 * that rounding it afterwards gives what rounding the exact value would.
 */
export const Decimal = DecimalJs.clone({ precision: 48, rounding: DecimalJs.ROUND_DOWN });
export type Decimal = DecimalJs;

export const ZERO = new Decimal(0);
export const ONE = new Decimal(1);

export function decimal(text: string): Decimal {
  return new Decimal(text);
}

/** A NAV, a rate or a threshold. Every trade uses the same few, and parsing one costs more than using it. */
export const memoizedDecimal = memoize(decimal);

const powerOfTen = memoize((exponent: number) => decimal(`1e${exponent}`));

/** Half up, away from zero. */
export function round(value: Decimal, places: number): Decimal {
  return value.decimalPlaces() <= places ? value : value.toDecimalPlaces(places, Decimal.ROUND_HALF_UP);
}

export function round2(value: Decimal): Decimal {
  return round(value, 2);
}

/** `a ÷ b`, rounded. One more place decides the rounding, and working out all 48 digits is slower. */
export function quotient(a: Decimal, b: Decimal, places: number): Decimal {
  const digits = a.times(powerOfTen(places + 1)).divToInt(b);
  return round(digits.times(powerOfTen(-places - 1)), places);
}

export function cut2(value: Decimal): Decimal {
  return value.toDecimalPlaces(2, Decimal.ROUND_DOWN);
}

export function sum(values: Iterable<Decimal | string>): Decimal {
  let total = ZERO;
  for (const value of values) total = total.plus(value);
  return total;
}

export function smaller(a: Decimal, b: Decimal): Decimal {
  return a.lte(b) ? a : b;
}

export function atLeastZero(value: Decimal): Decimal {
  return value.isNegative() ? ZERO : value;
}

/** Plain digits with at least that many places. It pads and never rounds, and zero has no sign. */
export function padded(value: Decimal, places: number): string {
  const text = value.toFixed();
  const point = text.indexOf('.');
  return point < 0 ? `${text}.${'0'.repeat(places)}` : text.padEnd(point + 1 + places, '0');
}

export function sharesText(value: Decimal): Shares {
  return padded(value, 2);
}

export function moneyText(value: Decimal): Money {
  return padded(value, 2);
}

export function rateText(value: Decimal): Rate {
  return padded(value, 4);
}

/** Of a figure that is already written. Zero has no sign. */
export function negated<Figure extends Shares | Money>(figure: Figure): Figure {
  if (figure.startsWith('-')) return figure.slice(1) as Figure;
  return (figure === '0.00' ? figure : `-${figure}`) as Figure;
}

/** A figure in its smallest units, such as cents. It must be written with all its places. */
export function unitsOf(figure: string): bigint {
  return BigInt(figure.replace('.', ''));
}

/** The way back from `unitsOf`. */
export function figureOf(units: bigint, places: number): string {
  const digits = String(units < 0n ? -units : units).padStart(places + 1, '0');
  return `${units < 0n ? '-' : ''}${digits.slice(0, -places)}.${digits.slice(-places)}`;
}

export function wholeUnits(value: Decimal, places: number): bigint {
  if (value.decimalPlaces() > places) throw new Error(`${value.toFixed()} has more than ${places} places.`);
  return unitsOf(padded(value, places));
}

/** Of shares or money. A figure that is written with both its places need not be parsed. */
export function centsOf(value: Decimal | Shares | Money): bigint {
  if (typeof value !== 'string') return wholeUnits(value, 2);
  return value.at(-3) === '.' ? unitsOf(value) : wholeUnits(decimal(value), 2);
}

export function centsText(cents: bigint): Shares & Money {
  return figureOf(cents, 2);
}

export function fromCents(cents: bigint): Decimal {
  return decimal(centsText(cents));
}

/** Gives the key's new total. */
export function addTo<Key>(totals: Map<Key, bigint>, key: Key, units: bigint): bigint {
  const total = (totals.get(key) ?? 0n) + units;
  totals.set(key, total);
  return total;
}

export function notBelowZero(units: bigint): bigint {
  return units < 0n ? 0n : units;
}

/** `a ÷ b` in whole units, half up and away from zero. */
export function wholeQuotient(a: bigint, b: bigint): bigint {
  return (2n * a + (a < 0n === b < 0n ? b : -b)) / (2n * b);
}
