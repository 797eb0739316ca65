import { dateOf, startOf } from '../../../../domain/dates.js';
import { decimal, padded } from '../../../../domain/decimal.js';
import { t } from './language.js';

export const NONE = '—';

type Figure = string | number | null | undefined;

/** A decimal or a count with its thousands marked. It stays text, so no digit can change. */
export function figure(value: Figure): string {
  if (value === null || value === undefined) return NONE;
  return String(value).replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
}

export function yuan(value: Figure): string {
  return value === null || value === undefined ? NONE : figure(value).replace(/^-?/, '$&¥');
}

/** A request is for shares, or else for an amount. */
export function askedFor(qty: Figure, amount: Figure): string {
  return qty ? `${figure(qty)} ${t('shares', '份')}` : yuan(amount);
}

export function percent(rate: string | null | undefined): string {
  return rate ? `${padded(decimal(rate).times(100), 2)}%` : NONE;
}

export function days(count: number): string {
  return t(count === 1 ? '1 day' : `${count} days`, `${count} 天`);
}

export function period(from: string, to: string): string {
  return from < to ? `${from} – ${to}` : to;
}

/** In Shanghai, like every date in the ledger. */
export function instant(iso: string): string {
  const time = Date.parse(iso);
  if (Number.isNaN(time)) return iso;
  const date = dateOf(time);
  return `${date} ${new Date(time - startOf(date)).toISOString().slice(11, 19)}`;
}

export function today(): string {
  return dateOf(Date.now());
}
