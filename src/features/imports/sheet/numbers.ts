import { Decimal, decimal } from '../../../domain/decimal.js';
import { CellProblem } from './problems.js';
import { cell } from './wording.js';

export type DecimalMark = '.' | ',';

/** A spreadsheet shows this many digits. Those beyond them are noise, as in 1.0299999999999998. */
const SHOWN_DIGITS = 15;

const PLAIN = /^-?\d{1,20}(\.\d{1,20})?$/;
const WRITTEN_WITH: Record<DecimalMark, RegExp> = {
  '.': /^(\d*|[1-9]\d{0,2}([, '’]\d{3})+)(\.\d*)?$/,
  ',': /^(\d*|[1-9]\d{0,2}([. '’]\d{3})+)(,\d*)?$/,
};

/** Parts a number from its sign and from the currency or unit around it. */
function bare(text: string): { sign: string; digits: string } {
  const figure = text
    .normalize('NFKC')
    .replace(/¥|RMB|CNY|[元份%]$/gi, '')
    .trim();
  const bracketed = /^\((.*)\)$/.exec(figure)?.[1];
  if (bracketed !== undefined) return { sign: '-', digits: bracketed.trim() };
  return { sign: /^[-−]/.test(figure) ? '-' : '', digits: figure.replace(/^[-−+]\s*/, '') };
}

/** The decimal mark that a number must have been written with, if only one makes sense of it. */
export function markShownBy(text: string): DecimalMark | undefined {
  const { digits } = bare(text);
  const point = WRITTEN_WITH['.'].test(digits);
  if (point === WRITTEN_WITH[','].test(digits)) return undefined;
  return point ? '.' : ',';
}

/** A number as people write it, in plain digits with a point. */
export function plainNumber(text: string, mark: DecimalMark | undefined): string {
  if (mark === '.' && text.length <= SHOWN_DIGITS && PLAIN.test(text)) return text;
  const { sign, digits } = bare(text);
  if (mark === undefined && /^[1-9]\d{0,2}[.,]\d{3}$/.test(digits)) {
    const [thousands, fraction] = [digits.replace(/[.,]/, ''), digits.replace(',', '.')];
    throw new CellProblem(cell.thousands({ first: thousands, second: fraction }));
  }
  const used = mark ?? '.';
  if (!/\d/.test(digits) || !WRITTEN_WITH[used].test(digits)) throw notANumber(digits, used);
  const [whole = '', fraction = ''] = digits.split(used);
  const value = decimal(`${sign}0${whole.replace(/\D/g, '')}.${fraction}0`);
  return value.toSignificantDigits(SHOWN_DIGITS, Decimal.ROUND_HALF_UP).toFixed();
}

export function withoutFloatNoise(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(SHOWN_DIGITS));
}

function notANumber(digits: string, mark: DecimalMark): CellProblem {
  if (/^[\d.,]+e[-+]?\d+$/i.test(digits)) {
    return new CellProblem(cell.scientific());
  }
  if (markShownBy(digits) === undefined) return new CellProblem(cell.notANumber());
  return new CellProblem(mark === '.' ? cell.decimalComma() : cell.decimalPoint());
}
