import type { Message } from '../../../messages/message.js';
import type { DecimalMark } from './numbers.js';

/** A cell as its file holds it. Only workbooks and JSON have numbers and booleans. */
export type RawCell = string | number | boolean;

/** Each gives the id that a code stands for. */
export interface IdFinders {
  readonly fundId: (code: string) => string;
  readonly distributorId: (code: string) => string;
}

/** What a cell's meaning depends on, besides its own text. */
export interface CellContext extends IdFinders {
  /** Undefined in a file that may use either mark and never shows which. */
  readonly decimalMark: DecimalMark | undefined;
  /** The column's header says `%`. */
  readonly inPercent: boolean;
  /** A title says 单位：%, which may or may not mean this column. */
  readonly titleSaysPercent: boolean;
}

/** Yuan and shares are quantities. A NAV is neither, since no file gives it in a multiple. */
export type Measure = 'quantity' | 'rate';

export interface CellType<Value> {
  /** Undefined for the likes of `N/A`. Throws `CellProblem`. */
  readonly read: (raw: RawCell, context: CellContext) => Value | undefined;
  /** What it takes, for whoever fills in a template. */
  readonly takes: Message;
  /** Its values, if it has only a few. */
  readonly choices?: readonly string[];
  /** Its cells may show which decimal mark the file uses. */
  readonly numeric?: boolean;
  /** Which of the units that a file states could be meant for it. */
  readonly measure?: Measure;
  /** Nothing is stored from it, so a spreadsheet's error there counts as empty. */
  readonly advisory?: boolean;
}

export interface Column<Value = unknown, Required extends boolean = boolean> {
  readonly type: CellType<Value>;
  readonly required: Required;
  /** Other headers for it. The first heads it in a Chinese template. Case, width, spaces and underscores never matter. */
  readonly aliases: readonly string[];
  /** It ends a range, and is itself outside it. Any other limit or date counts as inside. */
  readonly exclusive?: boolean;
  /** The header must have either this column or that one. */
  readonly alternative?: string;
}

/** By canonical name. */
export type Columns = Readonly<Record<string, Column>>;

export function required<Value>(type: CellType<Value>, ...aliases: string[]): Column<Value, true> {
  return { type, required: true, aliases };
}

export function optional<Value>(type: CellType<Value>, ...aliases: string[]): Column<Value, false> {
  return { type, required: false, aliases };
}

export function exclusive<Of extends Column>(column: Of): Of {
  return { ...column, exclusive: true };
}

type ValueOf<Of> = Of extends Column<infer Value> ? Value : never;

/** An empty cell leaves its key out. `row` is the number that a spreadsheet shows, or a JSON row's place. */
export type RowOf<Of extends Columns> = { readonly row: number } & {
  readonly [Name in keyof Of as Of[Name]['required'] extends true ? Name : never]: ValueOf<Of[Name]>;
} & {
  readonly [Name in keyof Of as Of[Name]['required'] extends true ? never : Name]?: ValueOf<Of[Name]>;
};
