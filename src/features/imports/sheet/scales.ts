import type { Message } from '../../../messages/message.js';
import type { Column, Measure } from './columns.js';
import { quoted } from './problems.js';
import { say } from './wording.js';

interface Headed {
  readonly headings: readonly { readonly column: Column | undefined }[];
}

const MULTIPLE = '(?:[十百千]?[万亿]|[百千])';
const QUANTITY_UNIT = `(?:人民币)?${MULTIPLE}[元份](?!收益)`;
const RATE_UNIT = '[‰‱]';

type Wording = 'inProse' | 'byItself';

/** `short` is the unit without its noun, as in 单位：万. It counts only where it can mean nothing else. */
function wordingsOf(unit: string, short = unit): Record<Wording, RegExp> {
  const declared = `单位[\\s:(为是]*(?:均为)?(?:${unit}|${short}(?!\\p{L}))|以${unit}(?:为单位|计|列示)`;
  const bracketed = `[([【]\\s*(?:${unit}|${short})\\s*[)\\]】]`;
  return {
    inProse: new RegExp(`${declared}|${bracketed}`, 'u'),
    // A heading such as 市值(万元) speaks only of its own column.
    byItself: new RegExp(
      `^[([【]?(?:注:)?(?:份额|金额|数量|货币)?(?:${declared})|^(?:${bracketed}|${unit})$`,
      'u',
    ),
  };
}

const WORDINGS: Record<Measure, Record<Wording, RegExp>> = {
  quantity: wordingsOf(QUANTITY_UNIT, MULTIPLE),
  rate: wordingsOf(RATE_UNIT),
};

/** A fund's size is never read. 持仓规模 is a customer's holding, which may be. */
const FUND_SIZE = new RegExp(
  `(?:(?<!持[仓有])规模|资产净值)\\s*[([【]\\s*(?:单位[\\s:]*)?(?:${QUANTITY_UNIT}|${MULTIPLE})\\s*[)\\]】]`,
  'gu',
);

export const TRAILING_UNIT = new RegExp(`(?:${QUANTITY_UNIT}|${RATE_UNIT})$`, 'u');

/** The objection to a title or a note that gives the figures in a multiple, as 持仓（万份） does. */
export function scaleStatedIn(text: string, header: Headed): Message | undefined {
  return objection('inProse', text, header);
}

/** The same for a cell that says nothing else, as 单位：万份 does. */
export function scaleStatedBy(cell: string, header: Headed): Message | undefined {
  return objection('byItself', cell, header);
}

export function statesPercent(title: string): boolean {
  return /单位[\s:(]*([元份天][\s,、;/]*)*%/.test(title.normalize('NFKC'));
}

/** A unit matters only if a column that it could be meant for is read. */
function objection(wording: Wording, text: string, { headings }: Headed): Message | undefined {
  const plain = text.normalize('NFKC').trim().replace(FUND_SIZE, '规模');
  const matters = headings.some(({ column }) => {
    const measure = column?.type.measure;
    return measure !== undefined && WORDINGS[measure][wording].test(plain);
  });
  return matters ? say.statesUnit({ text: quoted(text.trim()) }) : undefined;
}
