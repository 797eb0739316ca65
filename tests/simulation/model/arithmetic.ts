// Money and shares are whole hundredths. NAVs, rates and ratios are whole ten-thousandths.

export const ONE = 10_000n;

/** `"12.50"` is 1250, and `"1.0300"` is 10300. */
export const units = (text: string) => BigInt(text.replace('.', ''));

export function spell(value: bigint, places = 2): string {
  if (value < 0n) return `-${spell(-value, places)}`;
  const digits = String(value).padStart(places + 1, '0');
  return `${digits.slice(0, -places)}.${digits.slice(-places)}`;
}

export const halfUp = (dividend: bigint, divisor: bigint) => (2n * dividend + divisor) / (2n * divisor);
export const sum = (values: readonly bigint[]) => values.reduce((total, value) => total + value, 0n);
export const least = (a: bigint, b: bigint) => (a < b ? a : b);
export const atLeastZero = (value: bigint) => (value > 0n ? value : 0n);
export const greatest = (a: bigint, b: bigint) => (a > b ? a : b);
