import { distance } from 'fastest-levenshtein';
import { validationFailed } from '../../../domain/errors.js';
import type { Message } from '../../../messages/message.js';
import type { OwnHeaders } from '../reading-options.js';
import type { Column, Columns, RawCell } from './columns.js';
import { MAX_TITLE_ROWS } from './limits.js';
import { Problems, quoted, type Headings } from './problems.js';
import { scaleStatedBy, scaleStatedIn, TRAILING_UNIT } from './scales.js';
import { folded } from './spelling.js';
import { say } from './wording.js';

export type RawRow = readonly (RawCell | null)[];

export interface NamedColumn extends Column {
  readonly name: string;
}

export interface Heading {
  readonly text: string;
  /** Undefined for a column that is not ours. */
  readonly column: NamedColumn | undefined;
  /** The user has said what it is: to be ignored, or outdone by another header for its column. */
  readonly isSetAside: boolean;
  readonly inPercent: boolean;
  /** Why its cells cannot be read as that column's, though it has the name. */
  readonly objection: Message | undefined;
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
  /[([] ?(元|份|天|日|%|元\/份|人民币|含|不含|必填|选填|可选|cny|rmb|yuan|days|shares|required) ?[)\]]/gi;

const MAX_SHOWN_HEADERS = 40;

/** No cell's reader would apply such a unit, so not even the user can map a header that has one. */
const MULTIPLE = /[十百千万亿] ?[元份股)\]]|[万亿]$|\b(thousands?|millions?|billions?|bps?)\b|['’]000/i;

const SAYS_INCLUDED = /[([] ?含|[≤≥⩽⩾≦≧]|[<>]=/;
const SAYS_EXCLUDED = /[([] ?不含|[<>](?!=)/;

export class HeaderReader {
  readonly names: readonly string[];
  readonly #columns: NamedColumn[];
  readonly #bySpelling = new Map<string, NamedColumn>();
  /** By the user's own headers. Null: it is to be ignored. */
  readonly #byOwnHeader = new Map<string, NamedColumn | null>();
  readonly #ownHeaders: ReadonlyMap<string, string>;

  constructor(columns: Columns, own: OwnHeaders = {}) {
    this.names = Object.keys(columns);
    this.#columns = Object.entries(columns).map(([name, column]) => ({ ...column, name }));
    for (const column of this.#columns) {
      for (const text of [column.name, ...column.aliases]) this.#bySpelling.set(folded(text), column);
    }
    this.#ownHeaders = new Map(Object.entries(own.columns ?? {}));
    for (const text of own.ignore ?? []) this.#byOwnHeader.set(ownSpelling(text), null);
    for (const [name, text] of this.#ownHeaders) {
      const column = this.#columns.find((each) => each.name === name);
      if (!column || this.#byOwnHeader.has(ownSpelling(text))) {
        const message = column
          ? say.namedTwice({ header: quoted(text) })
          : say.notOurColumn({ name: quoted(name), names: this.names });
        throw validationFailed({ field: 'column', message });
      }
      this.#byOwnHeader.set(ownSpelling(text), column);
    }
  }

  read(cells: RawRow, row: number): Header {
    const headings = cells.map((cell) => this.#heading(String(cell ?? '').trim()));
    headings.length = headings.findLastIndex(({ text }) => text !== '') + 1;
    const present = new Set(headings.flatMap(({ column }) => column?.name ?? []));
    const missing = this.#columns.filter(
      ({ name, required, alternative }) =>
        !present.has(name) &&
        (required || this.#ownHeaders.has(name) || (alternative !== undefined && !present.has(alternative))),
    );
    return { row, headings, matches: present.size, missing };
  }

  /** A header with every column, for rows that name their own fields. */
  complete(): Header {
    const headings = this.#columns.map((column) => ({
      text: column.name,
      column,
      isSetAside: false,
      inPercent: false,
      objection: undefined,
    }));
    return { row: 0, headings, matches: headings.length, missing: [] };
  }

  /** The first of the top rows that names the most of our columns. If none names any, the first of the widest. */
  find(rows: readonly RawRow[]): Header {
    const isBetter = (header: Header, best: Header): boolean =>
      header.matches > best.matches || (best.matches === 0 && header.headings.length > best.headings.length);
    return rows
      .slice(0, MAX_TITLE_ROWS + 1)
      .map((cells, index) => this.read(cells, index + 1))
      .reduce((best, header) => (isBetter(header, best) ? header : best), this.read([], 1));
  }

  /** Refuses a header that lacks a column, has one twice, seems to misspell one, or means other figures. */
  check(header: Header, titleRows: readonly RawRow[]): void {
    const problems = new Problems();
    for (const { name, aliases } of header.missing) {
      const found = header.headings.slice(0, MAX_SHOWN_HEADERS).map(({ text }) => quoted(text));
      const own = this.#ownHeaders.get(name);
      const alias = aliases[0] === undefined ? null : say.alsoCalled({ alias: aliases[0] });
      const called = own === undefined ? alias : say.givenAs({ header: quoted(own) });
      const remedy = say.nameTheHeader({ name });
      problems.add(
        header.row,
        name,
        say.missingColumn({ called, found: found.length > 0 ? found : say.nothing(), remedy }),
      );
    }
    const seen = new Map<NamedColumn, string>();
    for (const { text, column, objection } of header.headings) {
      if (!column) continue;
      if (objection) problems.add(header.row, column.name, objection);
      const earlier = seen.get(column);
      if (earlier === undefined) seen.set(column, text);
      else
        problems.add(
          header.row,
          column.name,
          say.twoColumns({ first: quoted(earlier), second: quoted(text) }),
        );
    }
    for (const { text } of header.headings.filter(({ column, isSetAside }) => !column && !isSetAside)) {
      const meant = this.#columns.find(
        (column) => !column.required && !column.type.advisory && !seen.has(column) && resembles(text, column),
      );
      if (meant)
        problems.add(
          header.row,
          quoted(text),
          say.misspelt({ name: meant.name, remedy: columnRemedy(text, meant.name) }),
        );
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
    const usual = this.#bySpelling.get(folded(plain.replace(KNOWN_REMARK, '')));
    const own = this.#byOwnHeader.get(ownSpelling(text));
    const isSetAside = own === null || (!own && usual !== undefined && this.#ownHeaders.has(usual.name));
    const column = isSetAside ? undefined : (own ?? usual);
    const objection =
      own?.type.measure && MULTIPLE.test(plain)
        ? say.otherUnit({ header: quoted(text) })
        : column && objectionTo(text, column);
    return { text, column, isSetAside, inPercent: plain.includes('%'), objection };
  }
}

/** A header of signs alone, such as #, would fold to nothing. */
function ownSpelling(text: string): string {
  return folded(text) || text.trim();
}

/** What to do about a column that is not read, and that may be the column `name`. */
export function columnRemedy(text: string, name?: string): Message {
  const pairOf = (as: string): string => JSON.stringify(`${as}=${text.slice(0, 200)}`).slice(1, -1);
  const otherwise = say.passOver({ pair: pairOf('ignore') });
  return name ? say.readAs({ name, pair: pairOf(name), otherwise }) : otherwise;
}

export function headingsOf({ row, headings }: Header): Headings {
  return new Map(
    row > 0 ? headings.flatMap(({ column, text }) => (column ? [[column.name, text]] : [])) : [],
  );
}

function objectionTo(text: string, { exclusive }: Column): Message | undefined {
  const header = quoted(text);
  // Some vendors put every heading in angle brackets.
  const plain = text.normalize('NFKC').replace(/^<(.*)>$/, '$1');
  if (/[‰‱]/.test(plain)) return say.notInPercent({ header });
  if (!(exclusive ? SAYS_INCLUDED : SAYS_EXCLUDED).test(plain)) return undefined;
  return exclusive ? say.includesLimit({ header }) : say.excludesLimit({ header });
}

/** Passing over a misspelt optional column would quietly store its default instead. */
function resembles(text: string, { name, aliases }: NamedColumn): boolean {
  const withoutRemark = folded(text.replace(/[(（[【].*/, '').replace(TRAILING_UNIT, ''));
  if ([name, ...aliases].some((spelling) => folded(spelling) === withoutRemark)) return true;
  return distance(folded(text), folded(name)) <= Math.floor(name.length / 7);
}
