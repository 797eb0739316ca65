import type { Column } from './columns.js';
import { quoted } from './problems.js';

interface Headed {
  readonly headings: readonly { readonly column: Column | undefined }[];
}

const MULTIPLE = '(?:[十百千]?[万亿]|[百千])';
const UNIT = `(?:(?:人民币)?${MULTIPLE}[元份](?!收益)|[‰‱])`;
const DECLARED = `单位[\\s:(为是]*(?:均为)?(?:${UNIT}|${MULTIPLE}(?!\\p{L}))|以${UNIT}(?:为单位|计|列示)`;
const BRACKETED = `[([【]\\s*(?:${UNIT}|${MULTIPLE})\\s*[)\\]】]`;

const IN_PROSE = new RegExp(`${DECLARED}|${BRACKETED}`, 'u');

/** A heading such as 规模(亿元) speaks only of its own column. */
const BY_ITSELF = new RegExp(
  `^[([【]?(?:注:)?(?:份额|金额|数量|货币)?(?:${DECLARED})|^(?:${BRACKETED}|${UNIT})$`,
  'u',
);

export const TRAILING_UNIT = new RegExp(`${UNIT}$`, 'u');

export const PLAIN_UNITS = 'Give the figures in yuan and shares, and rates with %';

/** The objection to a title or a note that gives the figures in a multiple, as 持仓（万份） does. */
export function scaleStatedIn(text: string, header: Headed): string | undefined {
  return objection(IN_PROSE, text, header);
}

/** The same for a cell that says nothing else, as 单位：万份 does. */
export function scaleStatedBy(cell: string, header: Headed): string | undefined {
  return objection(BY_ITSELF, cell, header);
}

export function statesPercent(title: string): boolean {
  return /单位[\s:(]*([元份天][\s,、;/]*)*%/.test(title.normalize('NFKC'));
}

function objection(pattern: RegExp, text: string, { headings }: Headed): string | undefined {
  if (!pattern.test(text.normalize('NFKC').trim())) return undefined;
  const hasFigures = headings.some(({ column }) => column?.type.numeric);
  return hasFigures ? `says ${quoted(text.trim())}. ${PLAIN_UNITS}` : undefined;
}
