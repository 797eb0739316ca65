import type { CellContext, RawCell } from './columns.js';
import type { Header, NamedColumn, RawRow } from './header.js';
import { CellProblem, quoted, type Problems } from './problems.js';
import { unwrapped } from './spelling.js';

/** Dates, ids and prices repeat. Remembering them saves checking each again, and storing each again. */
const REMEMBERED_CELLS = 50_000;

/** Lines that people and vendors put under a table. */
const FOOTNOTE = /^(#|(注|备注|说明|数据来源|来源|制表人?|导出时间|notes?|source) ?[:：])/i;
const TOTAL = /^(合 *计|总 *计|小 *计|(grand |sub)?totals?) ?[:：]?$/i;

export type TypedRow = { row: number } & Record<string, unknown>;

type FileContext = Omit<CellContext, 'inPercent'>;

export function isBlank(cell: RawCell | null | undefined): boolean {
  return cell === null || cell === undefined || (typeof cell === 'string' && cell.trim() === '');
}

/** Whether a row is a total or a footnote. One that fills every required column is data, whatever it says. */
export function isRemark(cells: RawRow, header: Header): boolean {
  if (
    header.headings.length > 1 &&
    header.headings.every(({ column }, at) => !column?.required || !isBlank(cells[at]))
  ) {
    return false;
  }
  const [first, ...others] = cells.filter((cell) => !isBlank(cell)).map((cell) => String(cell).trim());
  return TOTAL.test(first ?? '') || (others.length === 0 && FOOTNOTE.test(first ?? ''));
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
  return (cells, row) => {
    const values: TypedRow = { row };
    if (cells.length > width && !cells.slice(width).every(isBlank)) {
      problems.add(
        row,
        null,
        `has more cells than the header's ${width}. Put quotes around a value that contains the delimiter`,
      );
      return values;
    }
    for (const { place, column, read } of readers) {
      const raw = cells[place] ?? '';
      try {
        const value = read(raw);
        if (value !== undefined) values[column.name] = value;
        else if (column.required) problems.add(row, column.name, 'is required, but has no value');
      } catch (error) {
        if (!(error instanceof CellProblem)) throw error;
        problems.add(row, column.name, `${quoted(raw)} ${error.message}`);
      }
    }
    return values;
  };
}

function cellReader({ type }: NamedColumn, context: CellContext): (raw: RawCell) => unknown {
  const remembered = new Map<RawCell, unknown>();
  return (raw) => {
    let value = remembered.get(raw);
    if (value !== undefined) return value;
    const cell = typeof raw === 'string' ? unwrapped(raw) : raw;
    if (cell === '') return undefined;
    value = type.read(cell, context);
    if (remembered.size >= REMEMBERED_CELLS) remembered.clear();
    remembered.set(raw, value);
    return value;
  };
}
