import type { CellContext, Column, RawCell } from './columns.js';
import { isErrorValue, UNCALCULATED } from './error-values.js';
import type { Header, NamedColumn, RawRow } from './header.js';
import { CellProblem, quoted, type Problems } from './problems.js';
import { scaleStatedBy } from './scales.js';
import { folded, unwrapped } from './spelling.js';
import { cell as ofCell, say } from './wording.js';

/** Dates, ids and prices repeat. Remembering them saves checking each again, and storing each again. */
const MEMOIZED_CELLS = 50_000;

/** Lines that people and vendors put under a table. */
const FOOTNOTE = /^(#|(注|备注|说明|数据来源|来源|制表人?|导出时间|notes?|source) ?[:：])/i;
const TOTAL = /^(合 *计|总 *计|小 *计|(grand |sub)?totals?) ?[:：]?$/i;

/** The heading of a column that gives each row's unit. */
const UNIT_HEADING = /^((份额|金额|数量|计量)?单位|units?)$/;

export type TypedRow = { row: number } & Record<string, unknown>;

type FileContext = Omit<CellContext, 'inPercent'>;

function isBlank(cell: RawCell | null | undefined): boolean {
  return cell === null || cell === undefined || (typeof cell === 'string' && cell.trim() === '');
}

/** A formula that fails is nothing in a column from which nothing is stored. */
function isHarmlessError(cell: RawCell | null, column: Column | undefined): boolean {
  return (!column || column.type.advisory === true) && isErrorValue(cell);
}

/** Whether a row has nothing from `start` on. */
export function isEmpty(cells: RawRow, { headings }: Header, start = 0): boolean {
  return cells.every(
    (cell, at) => at < start || isBlank(cell) || isHarmlessError(cell, headings[at]?.column),
  );
}

/**
 * Whether a row is a total or a footnote. One that fills every required column is data, whatever it says,
 * unless there is only one, which any footnote fills.
 */
export function isRemark(cells: RawRow, { headings }: Header): boolean {
  const first = String(cells.find((cell) => !isBlank(cell))).trim();
  const isFootnote =
    FOOTNOTE.test(first) && !isErrorValue(first) && cells.filter((cell) => !isBlank(cell)).length === 1;
  if (!isFootnote && !TOTAL.test(first)) return false;
  const needed = headings.flatMap(({ column }, at) => (column?.required ? [cells[at]] : []));
  return needed.length < 2 || needed.some(isBlank);
}

/** Turns one row's cells into typed values, and notes each cell that it cannot read. */
export function rowReader(
  header: Header,
  context: FileContext,
  problems: Problems,
): (cells: RawRow, row: number) => TypedRow {
  const width = header.headings.length;
  const readers = header.headings.flatMap(({ column, inPercent }, place) =>
    column ? [{ place, column, read: cellReader(column, { ...context, inPercent }) }] : [],
  );
  const unitPlaces = header.headings.flatMap(({ text }, place) =>
    UNIT_HEADING.test(folded(text)) ? [place] : [],
  );
  return (cells, row) => {
    const values: TypedRow = { row };
    if (cells.length > width && !isEmpty(cells, header, width)) {
      problems.add(row, null, say.extraCells({ width }));
      return values;
    }
    for (const place of unitPlaces) {
      const scale = scaleStatedBy(String(cells[place] ?? ''), header);
      if (scale) problems.add(row, null, scale);
    }
    for (const { place, column, read } of readers) {
      const raw = cells[place] ?? '';
      try {
        const value = read(raw);
        if (value !== undefined) values[column.name] = value;
        else if (column.required) problems.add(row, column.name, say.noValue());
      } catch (error) {
        if (!(error instanceof CellProblem)) throw error;
        problems.add(row, column.name, say.badValue({ value: quoted(raw), problem: error.reason }));
      }
    }
    return values;
  };
}

function cellReader(column: NamedColumn, context: CellContext): (raw: RawCell) => unknown {
  const cached = new Map<RawCell, unknown>();
  return (raw) => {
    let value = cached.get(raw);
    if (value !== undefined) return value;
    const cell = typeof raw === 'string' ? unwrapped(raw) : raw;
    if (cell === '' || isHarmlessError(cell, column)) return undefined;
    if (cell === UNCALCULATED) throw new CellProblem(ofCell.uncalculated());
    if (isErrorValue(cell)) throw new CellProblem(ofCell.errorValue());
    value = column.type.read(cell, context);
    if (cached.size >= MEMOIZED_CELLS) cached.clear();
    cached.set(raw, value);
    return value;
  };
}
