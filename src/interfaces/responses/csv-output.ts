import { stringify } from 'csv-stringify/sync';
import type { z } from 'zod';

const BOM = '\uFEFF';
const NEGATIVE_NUMBER = /^-\d+(\.\d+)?$/;

/** Codes that Excel would read as numbers, and so lose their zeros or their last digits. */
const MANGLED_CODE = /^(0\d+|\d{12,}|\d+e\d+)$/i;

/** csv-stringify's own `escape_formulas` would also turn a negative decimal, which is a string here, into text. */
const FORMULA = /^(\s*[-=+@＝＋－＠]|[\t\r])/;

/** Every field of an item, in its schema's order. */
export function columnsOf<Shape extends z.ZodRawShape>(item: z.ZodObject<Shape>): (keyof Shape & string)[] {
  return Object.keys(item.shape);
}

/**
 * A list as CSV for Excel, a line at a time, the header first. `columns` are the keys of what `rowOf` gives, by default the item.
 * A list of plain values is joined with semicolons, and any other object is written as JSON.
 */
export async function* csvLines<Item extends object, Row = Item>(
  columns: readonly NoInfer<keyof Row & string>[],
  items: AsyncIterable<Item> | Iterable<Item>,
  rowOf = (item: Item): Row => item as unknown as Row,
): AsyncGenerator<string> {
  yield BOM + line(columns);
  for await (const item of items) {
    const row = rowOf(item);
    yield line(columns.map((column) => row[column]));
  }
}

function line(values: readonly unknown[]): string {
  // Where Excel parts cells at semicolons or tabs, an unquoted one could start a cell with a formula.
  return stringify([values.map((value) => inert(visible(textOf(value))))], {
    record_delimiter: 'windows',
    quoted_match: /[;\t\r\n]/,
  });
}

function textOf(value: unknown): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'string') return value;
  if (Array.isArray(value) && value.every((item) => typeof item !== 'object')) return value.join('; ');
  return JSON.stringify(value);
}

/** A terminal would obey an ESC, and many programs take a NUL for the end. Tabs and line breaks are a cell's own. */
function visible(text: string): string {
  return text.replace(
    /[^\P{Cc}\t\r\n]/gu,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** A tab after a code makes it text without showing, and, unlike `="003095"`, is no formula. */
function inert(text: string): string {
  if (MANGLED_CODE.test(text)) return `${text}\t`;
  return FORMULA.test(text) && !NEGATIVE_NUMBER.test(text) ? `'${text}` : text;
}
