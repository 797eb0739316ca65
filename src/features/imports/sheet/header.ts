import { distance } from 'fastest-levenshtein';
import type { Column, Columns, RawCell } from './columns.js';
import { MAX_TITLE_ROWS } from './limits.js';
import { Problems, quoted } from './problems.js';
import { PLAIN_UNITS, scaleStatedBy, scaleStatedIn, TRAILING_UNIT } from './scales.js';
import { folded } from './spelling.js';

export type RawRow = readonly (RawCell | null)[];

export interface NamedColumn extends Column {
  readonly name: string;
}

export interface Heading {
  readonly text: string;
  /** Undefined for a column that is not ours. */
  readonly column: NamedColumn | undefined;
  readonly inPercent: boolean;
  /** Why its cells cannot be read as that column's, though it has the name. */
  readonly objection: string | undefined;
}

export interface Header {
  readonly row: number;
  /** Up to the last one that has a name. */
  readonly headings: readonly Heading[];
  /** How many of our columns it has, and the required ones that it lacks. */
  readonly matches: number;
  readonly missing: readonly NamedColumn[];
}

/** Remarks that leave it the same column. Any other, such as (万份), makes it a different one. */
const KNOWN_REMARK =
  /[([] ?(元|份|天|日|%|元\/份|人民币|含|不含|必填|选填|可选|cny|rmb|yuan|days|shares) ?[)\]]/gi;

const SAYS_INCLUDED = /[([] ?含|[≤≥⩽⩾≦≧]|[<>]=/;
const SAYS_EXCLUDED = /[([] ?不含|[<>](?!=)/;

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

  /** Refuses a header that lacks a column, has one twice, seems to misspell one, or means other figures. */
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
    for (const { text, column, objection } of header.headings) {
      if (!column) continue;
      if (objection) problems.add(header.row, column.name, objection);
      const earlier = seen.get(column);
      if (earlier === undefined) seen.set(column, text);
      else
        problems.add(header.row, column.name, `could be ${quoted(earlier)} or ${quoted(text)}. Remove one`);
    }
    for (const { text } of header.headings.filter(({ column }) => !column)) {
      const meant = this.#columns.find(
        (column) => !column.required && !column.type.advisory && !seen.has(column) && resembles(text, column),
      );
      if (meant) problems.add(header.row, quoted(text), `is not a known column. Is it ${meant.name}?`);
      const scale = scaleStatedBy(text, header);
      if (scale) problems.add(header.row, null, scale);
    }
    titleRows.forEach((cells, index) => {
      const scale = scaleStatedIn(cells.join(' '), header);
      if (scale) problems.add(index + 1, null, scale);
    });
    problems.throwIfAny();
  }

  #heading(text: string): Heading {
    const plain = text.normalize('NFKC');
    const column = this.#bySpelling.get(folded(plain.replace(KNOWN_REMARK, '')));
    return { text, column, inPercent: plain.includes('%'), objection: column && objectionTo(text, column) };
  }
}

function objectionTo(text: string, { exclusive }: Column): string | undefined {
  // Some vendors put every heading in angle brackets.
  const plain = text.normalize('NFKC').replace(/^<(.*)>$/, '$1');
  if (/[‰‱]/.test(plain)) return `${quoted(text)} is not in percent. ${PLAIN_UNITS}`;
  if (!(exclusive ? SAYS_INCLUDED : SAYS_EXCLUDED).test(plain)) return undefined;
  return exclusive
    ? `${quoted(text)} includes its limit, but this column excludes it. Give the first value that is outside, such as 8 for "up to and including 7", and write (不含)`
    : `${quoted(text)} excludes its limit, but this column includes it. Give the nearest value that is inside, such as 8 for "more than 7", and write (含)`;
}

/** Passing over a misspelt optional column would quietly store its default instead. */
function resembles(text: string, { name, aliases }: NamedColumn): boolean {
  const withoutRemark = folded(text.replace(/[(（[【].*/, '').replace(TRAILING_UNIT, ''));
  if ([name, ...aliases].some((spelling) => folded(spelling) === withoutRemark)) return true;
  return distance(folded(text), folded(name)) <= Math.floor(name.length / 7);
}
