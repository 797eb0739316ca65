import { figureOf } from '../../domain/decimal.js';

/** The books add shares and money in hundredths, which is exact and takes little memory. */
export function centsText(cents: bigint): string {
  return figureOf(cents, 2);
}

export function addTo<Key>(totals: Map<Key, bigint>, key: Key, cents: bigint): bigint {
  const total = (totals.get(key) ?? 0n) + cents;
  totals.set(key, total);
  return total;
}
