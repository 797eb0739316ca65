import type { CellObject } from '@e965/xlsx';
import { decimal } from '../../../domain/decimal.js';
import type { RawCell } from './columns.js';
import { UNCALCULATED } from './error-values.js';
import { withoutFloatNoise } from './numbers.js';

/**
 * A cell with all its digits, and with what its format says of their meaning: a date, a percentage or a unit.
 * In a workbook that `lacksResults`, a formula's 0 or empty text only stands in for its result.
 */
export function cellValue(cell: CellObject, lacksResults: boolean): RawCell | null {
  const { t: type, v: value, f: formula, z: format, w: shown } = cell;
  if (type === 'e') return shown ?? '#VALUE!';
  const isStandIn = type === 'z' || (lacksResults && (value === 0 || value === ''));
  if (formula !== undefined && isStandIn) return UNCALCULATED;
  if (type === 'z' || value === undefined) return null;
  if (value instanceof Date) return dateText(value);
  return typeof value === 'number' ? withUnit(value, String(format ?? '')) : value;
}

/** A workbook's times have no zone, and are fractions of a day, so 10:15 may arrive a millisecond early. */
function dateText(date: Date): string {
  if (Number.isNaN(date.getTime())) return '#VALUE!';
  const isEndOfDay = date.toISOString().endsWith('23:59:59.999Z');
  const text = new Date(date.getTime() + (isEndOfDay ? 0 : 1)).toISOString().slice(0, 19);
  return text.replace('T00:00:00', '').replace('T', ' ');
}

/** In a format, what is quoted or follows a backslash is only printed, and `_%` is a space as wide as the sign. */
function withUnit(stored: number, format: string): RawCell {
  if (!Number.isFinite(stored)) return '#NUM!';
  const value = withoutFloatNoise(stored);
  if (format.replace(/"[^"]*"|[\\_*]./g, '').includes('%')) {
    return `${decimal(String(value)).times(100).toFixed()}%`;
  }
  const unit = /^[#,]*0(?:\.[0#]+)?[\\" ]*([%％‰‱万亿])/.exec(format)?.[1];
  return unit === undefined ? value : decimal(String(value)).toFixed() + unit;
}
