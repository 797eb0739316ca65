import { strFromU8, unzipSync, zipSync } from 'fflate';
import { decimal } from '../../../domain/decimal.js';
import { UNCALCULATED } from './error-values.js';
import { withoutFloatNoise } from './numbers.js';

/** A unit that a number format shows after the figure. A true percent format also shows 0.015 as 1.5. */
interface ShownUnit {
  readonly unit: string;
  readonly factor: number;
}

const BUILT_IN_FORMATS = { 9: '0%', 10: '0.00%' };

const CELL = /<(?<prefix>\w+:|)c(?<attributes>\s[^>]*)(?<!\/)>(?<content>.*?)<\/\k<prefix>c>/gs;
const VALUE = /<(?:\w+:)?v(?:\s[^>]*)?(?:\/>|>([^<]*))/;
const FORMULA = /<(?:\w+:)?f[\s/>]/;

/**
 * The library gives errors and formulas without a result as empty cells, and tells nothing of number formats.
 * This turns the cells that it would misread into text, as saving them as CSV does.
 */
export function withCellsAsShown(workbook: Uint8Array): Uint8Array {
  const parts = unzipSync(workbook, { filter: ({ name }) => /\.(xml|rels)$/.test(name) });
  const textOf = (path: RegExp): string =>
    strFromU8(Object.entries(parts).find(([name]) => path.test(name))?.[1] ?? new Uint8Array());
  const units = unitsByStyle(textOf(/(^|\/)styles\d*\.xml$/));
  // Programs that cannot calculate write 0 for every result, and ask the spreadsheet to calculate on opening.
  const hasDummyResults = /\sfullCalcOnLoad=["'](1|true)/.test(textOf(/^xl\/workbook\.xml$/));

  function shownText(attributes: string, content: string): string | undefined {
    const type = attribute(attributes, 't') ?? 'n';
    const stored = VALUE.exec(content);
    const value = stored?.[1] ?? '';
    if (type === 'e') return value || '#VALUE!';
    if (type !== 'inlineStr' && FORMULA.test(content)) {
      const hasResult = type === 'str' ? stored !== null : value !== '';
      if (!hasResult || (hasDummyResults && value === '0')) return UNCALCULATED;
    }
    const shown = units[Number(attribute(attributes, 's') ?? 0)];
    if (!shown || type !== 'n' || value === '') return undefined;
    const figure = decimal(String(withoutFloatNoise(Number(value)))).times(shown.factor);
    return figure.toFixed() + Buffer.from(shown.unit).toString('latin1');
  }

  function asShown(cell: string, prefix: string, attributes: string, content: string): string {
    const text = shownText(attributes, content);
    if (text === undefined) return cell;
    return `<${prefix}c r="${attribute(attributes, 'r')}" t="str"><${prefix}v>${text}</${prefix}v></${prefix}c>`;
  }

  for (const [name, bytes] of Object.entries(parts)) {
    // As Latin-1, a sheet takes half the memory, and its UTF-8 passes through unchanged.
    const xml = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1');
    if (!xml.includes('sheetData>')) continue;
    const rows = xml.split('row>').map((row) => row.replace(CELL, asShown));
    parts[name] = Buffer.from(rows.join('row>'), 'latin1');
  }
  return zipSync(parts, { level: 0 });
}

function unitsByStyle(styles: string): (ShownUnit | undefined)[] {
  const formats = new Map<string | undefined, string | undefined>(Object.entries(BUILT_IN_FORMATS));
  for (const tag of tagsIn(styles, 'numFmts', 'numFmt')) {
    formats.set(attribute(tag, 'numFmtId'), attribute(tag, 'formatCode')?.replaceAll('&quot;', '"'));
  }
  return tagsIn(styles, 'cellXfs', 'xf').map((tag) => unitOf(formats.get(attribute(tag, 'numFmtId')) ?? ''));
}

/** In a format, what is quoted or follows a backslash is only printed, and `_%` is a space as wide as the sign. */
function unitOf(format: string): ShownUnit | undefined {
  if (format.replace(/"[^"]*"|[\\_*]./g, '').includes('%')) return { unit: '%', factor: 100 };
  const unit = /^[#,]*0(?:\.[0#]+)?[\\" ]*([%％‰‱万亿])/.exec(format)?.[1];
  return unit === undefined ? undefined : { unit, factor: 1 };
}

function tagsIn(xml: string, parent: string, name: string): string[] {
  const children = new RegExp(`<(\\w+:|)${parent}\\b.*?</\\1${parent}>`, 's').exec(xml)?.[0] ?? '';
  return children.match(new RegExp(`<(\\w+:)?${name}\\b("[^"]*"|[^">])*>`, 'g')) ?? [];
}

function attribute(tag: string, name: string): string | undefined {
  const start = tag.indexOf(` ${name}=`);
  if (start < 0) return undefined;
  const quote = start + name.length + 2;
  return tag.slice(quote + 1, tag.indexOf(tag.charAt(quote), quote + 1));
}
