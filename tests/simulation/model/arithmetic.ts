// Money and shares are whole hundredths. NAVs, rates and ratios are whole ten-thousandths.

export const ONE = 10_000n;

/** `"12.50"` is 1250, and `"1.0300"` is 10300. */
export const units = (text: string) => BigInt(text.replace('.', ''));

export function spell(value: bigint, places = 2) {
  const digits = String(value).padStart(places + 1, '0');
  return `${digits.slice(0, -places)}.${digits.slice(-places)}`;
}

export const halfUp = (dividend: bigint, divisor: bigint) => (2n * dividend + divisor) / (2n * divisor);
export const sum = (values: readonly bigint[]) => values.reduce((total, value) => total + value, 0n);
export const least = (a: bigint, b: bigint) => (a < b ? a : b);

// A day is a count of days since 1970 in Shanghai. The simulated market closes only at weekends.

export const HOUR = 3_600_000;

export const dayAt = (time: number) => Math.floor((time + 8 * HOUR) / (24 * HOUR));
export const timeOn = (day: number, hour: number) => (day * 24 + hour - 8) * HOUR;
export const cutOff = (day: number) => timeOn(day, 15);
export const dayOf = (date: string) => dayAt(Date.parse(date));
export const dateOf = (day: number) => new Date(day * 24 * HOUR).toISOString().slice(0, 10);

export function tradingDayFrom(day: number): number {
  // Day 0 was a Thursday.
  return day % 7 === 2 || day % 7 === 3 ? tradingDayFrom(day + 1) : day;
}
