import stringWidth from 'string-width';
import { printable } from './output.js';

type Cell = string | number | boolean | null | undefined;

const FIGURE = /^-?\d+(\.\d+)?%?$|^-$/;
const PLAIN_ASCII = /^[ -~]*$/;

/** Each heading, with the field or the function that gives an item's cell under it. */
export type Columns<Item> = Readonly<Record<string, keyof Item | ((item: Item) => Cell)>>;

/** A row for each item, with figures aligned on the right. It is empty if there are no items. */
export function table<Item>(items: readonly Item[], columns: Columns<Item>): string {
  if (items.length === 0) return '';
  const [headings, sources] = [Object.keys(columns), Object.values(columns)];
  const texts = items.map((item) =>
    sources.map((source) => textOf(typeof source === 'function' ? source(item) : (item[source] as Cell))),
  );
  const onRight = headings.map((_heading, column) => texts.every((row) => FIGURE.test(row[column] ?? '')));
  return inColumns([headings, ...texts], onRight);
}

/** A label and a value on each line. Those whose value is undefined are left out. */
export function facts(values: Readonly<Record<string, Cell>>): string {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return inColumns(given.map(([label, value]) => [label, textOf(value)]));
}

export function yesOrNo(value: boolean): string {
  return value ? 'yes' : 'no';
}

/** As in "1 account" and "2 accounts". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** The `table` package took five times as long, which is seconds for an account's lots. */
function inColumns(rows: readonly (readonly string[])[], onRight: readonly boolean[] = []): string {
  const widths: number[] = [];
  for (const row of rows) row.forEach((text, at) => (widths[at] = Math.max(widths[at] ?? 0, widthOf(text))));
  const padded = (text: string, at: number): string =>
    text[onRight[at] ? 'padStart' : 'padEnd']((widths[at] ?? 0) + text.length - widthOf(text));
  return rows.map((row) => row.map(padded).join('  ').trimEnd()).join('\n');
}

/** A Chinese character takes two columns. Measuring is slow, and most cells do not need it. */
function widthOf(text: string): number {
  return PLAIN_ASCII.test(text) ? text.length : stringWidth(text);
}

/** On one line, so that a name cannot pose as another row. */
function textOf(cell: Cell): string {
  return printable(String(cell ?? '-')).replaceAll('\n', '\\n');
}
