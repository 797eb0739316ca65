import stringWidth from 'string-width';
import textTable from 'text-table';
import { printable } from './output.js';

type Cell = string | number | boolean | null | undefined;

const FIGURE = /^-?\d+(\.\d+)?%?$|^-$/;
const PLAIN_ASCII = /^[ -~]*$/;

/** Rows under their headings, with figures aligned on the right. */
export function table(headings: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const texts = rows.map((row) => row.map(textOf));
  const align = headings.map((_heading, column) =>
    texts.every((row) => FIGURE.test(row[column] ?? '')) ? 'r' : 'l',
  );
  return textTable([[...headings], ...texts], { align, stringLength: widthOf });
}

/** A label and a value on each line. Those whose value is undefined are left out. */
export function facts(values: Readonly<Record<string, Cell>>): string {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return textTable(
    given.map(([label, value]) => [label, textOf(value)]),
    { stringLength: widthOf },
  );
}

/** A Chinese character takes two columns. Measuring is slow, and most cells do not need it. */
function widthOf(text: string): number {
  return PLAIN_ASCII.test(text) ? text.length : stringWidth(text);
}

/** On one line, so that a name cannot pose as another row. */
function textOf(cell: Cell): string {
  return printable(String(cell ?? '-')).replaceAll('\n', '\\n');
}
