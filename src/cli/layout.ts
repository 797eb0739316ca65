import Table from 'cli-table3';
import { printable } from './output.js';

type Cell = string | number | boolean | null | undefined;

/** cli-table3's layout takes more than linear time, so a long list is cut up, and each part has the header. */
const ROWS_PER_TABLE = 200;
const FIGURE = /^-?\d+(\.\d+)?%?$|^-$/;
const BORDERS =
  'top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid';
const PLAIN = {
  chars: { ...Object.fromEntries(BORDERS.split(' ').map((name) => [name, ''])), middle: '  ' },
  style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0 },
};

/** Rows under their headings, with figures aligned on the right. */
export function table(headings: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const texts = rows.map((row) => row.map(textOf));
  const colAligns = headings.map((_heading, column) =>
    texts.every((row) => FIGURE.test(row[column] ?? '')) ? 'right' : 'left',
  );
  const parts: string[] = [];
  for (let start = 0; start === 0 || start < texts.length; start += ROWS_PER_TABLE) {
    parts.push(laidOut([[...headings], ...texts.slice(start, start + ROWS_PER_TABLE)], colAligns));
  }
  return parts.join('\n\n');
}

/** A label and a value on each line. Those whose value is undefined are left out. */
export function facts(values: Readonly<Record<string, Cell>>): string {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return laidOut(
    given.map(([label, value]) => [label, textOf(value)]),
    [],
  );
}

function laidOut(rows: string[][], colAligns: ('left' | 'right')[]): string {
  const layout = new Table({ ...PLAIN, colAligns });
  layout.push(...rows);
  return layout
    .toString()
    .split('\n')
    .map((line) => line.trimEnd())
    .join('\n');
}

/** On one line, so that a name cannot pose as another row. */
function textOf(cell: Cell): string {
  return printable(String(cell ?? '-')).replaceAll('\n', '\\n');
}
