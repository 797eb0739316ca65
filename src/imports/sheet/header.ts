import { distance } from 'fastest-levenshtein';
import type { Column, Columns, RawCell } from './columns.js';
import { MAX_TITLE_ROWS } from './limits.js';
import { Problems, quoted } from './problems.js';
import { folded } from './spelling.js';

export type RawRow = readonly (RawCell | null)[];

export interface NamedColumn extends Column {
  readonly name: string;
}

interface Heading {
  readonly text: string;
  /** Undefined for a column that is not ours. */
  readonly column: NamedColumn | undefined;
  readonly inPercent: boolean;
}

export interface Header {
  readonly row: number;
  /** Up to the last one that has a name. */
  readonly headings: readonly Heading[];
  /** How many of our columns it has, and the required ones that it lacks. */
  readonly matches: number;
  readonly missing: readonly NamedColumn[];
}

/** Remarks that change no figure. Any other, such as (万份), makes it a different column. */
const HARMLESS_REMARK =
  /[([] ?(元|份|天|日|%|元\/份|人民币|含|不含|必填|选填|可选|cny|rmb|yuan|days|shares) ?[)\]]/gi;
const SCALED_UNIT = /单位 ?[:：]? ?(人民币)?(千|万|百万|亿)[元份]/;

export class HeaderReader {
  readonly names: readonly string[];
  readonly #columns: NamedColumn[];
  readonly #bySpelling = new Map<string, NamedColumn>();

  constructor(columns: Columns) {
    this.names = Object.keys(columns);
    this.#columns = Object.entries(columns).map(([name, column]) => ({ ...column, name }));
    for (const column of this.#columns) {
      for (const text of [column.name, ...column.aliases]) this.#bySpelling.set(folded(text), column);
    }
  }

  read(cells: RawRow, row: number): Header {
    const headings = cells.map((cell) => this.#heading(String(cell ?? '').trim()));
    headings.length = headings.findLastIndex(({ text }) => text !== '') + 1;
    const present = new Set(headings.flatMap(({ column }) => column ?? []));
    const missing = this.#columns.filter((column) => column.required && !present.has(column));
    return { row, headings, matches: present.size, missing };
  }

  /** The first of the top rows that names the most of our columns. */
  find(rows: readonly RawRow[]): Header {
    return rows
      .slice(0, MAX_TITLE_ROWS + 1)
      .map((cells, index) => this.read(cells, index + 1))
      .reduce((best, header) => (header.matches > best.matches ? header : best), this.read([], 1));
  }

  /** Refuses a header that lacks a column, has one twice, or seems to misspell one. */
  check(header: Header, titleRows: readonly RawRow[]): void {
    const problems = new Problems();
    for (const { name, aliases } of header.missing) {
      const found = header.headings.slice(0, 20).map(({ text }) => quoted(text));
      const hint = header.matches === 0 ? 'No row names any column' : `The header has ${found.join(', ')}`;
      problems.add(
        header.row,
        name,
        `is missing${aliases[0] ? ` (also called ${aliases[0]})` : ''}. ${hint}`,
      );
    }
    const seen = new Map<NamedColumn, string>();
    for (const { text, column } of header.headings) {
      if (!column) continue;
      const earlier = seen.get(column);
      if (earlier === undefined) seen.set(column, text);
      else
        problems.add(header.row, column.name, `could be ${quoted(earlier)} or ${quoted(text)}. Remove one`);
    }
    for (const { text } of header.headings.filter(({ column }) => !column)) {
      const meant = this.#columns.find(
        (column) => !column.required && !seen.has(column) && resembles(text, column),
      );
      if (meant) problems.add(header.row, quoted(text), `is not a known column. Is it ${meant.name}?`);
    }
    titleRows.forEach((cells, index) => {
      const unit = SCALED_UNIT.exec(cells.join(' '))?.[0];
      if (unit) problems.add(index + 1, null, `says ${quoted(unit)}. Give the figures in yuan and shares`);
    });
    problems.throwIfAny();
  }

  #heading(text: string): Heading {
    const plain = text.normalize('NFKC');
    const column = this.#bySpelling.get(folded(plain.replace(HARMLESS_REMARK, '')));
    return { text, column, inPercent: plain.includes('%') };
  }
}

/** Passing over a misspelt optional column would quietly store its default instead. */
function resembles(text: string, { name, aliases }: NamedColumn): boolean {
  const withoutRemark = folded(text.replace(/[(（].*/, ''));
  if ([name, ...aliases].some((spelling) => folded(spelling) === withoutRemark)) return true;
  return distance(folded(text), folded(name)) <= Math.floor(name.length / 7);
}
