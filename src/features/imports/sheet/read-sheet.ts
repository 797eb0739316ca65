import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { Message } from '../../../messages/message.js';
import type { Abortable } from '../../../process/abortable.js';
import type { ReadingOptions } from '../reading-options.js';
import type { Columns, IdFinders, RowOf } from './columns.js';
import { HeaderReader, headingsOf, type Header, type RawRow } from './header.js';
import { MAX_ROWS, tooLarge } from './limits.js';
import { markShownBy, type DecimalMark } from './numbers.js';
import { openTable, type SheetContent } from './open-table.js';
import { fileProblem, Problems, quoted, type Headings } from './problems.js';
import { isEmpty, isRemark, rowReader, type TypedRow } from './row-reader.js';
import { scaleStatedIn, statesPercent } from './scales.js';
import { folded } from './spelling.js';
import type { Table } from './table.js';
import { unreadColumnCheck, type Meaning } from './unread-columns.js';
import { Warnings } from './warnings.js';
import { say } from './wording.js';

interface SheetOptions extends Abortable, Partial<IdFinders>, Readonly<ReadingOptions> {
  /** What a column that is not read must not say. */
  readonly meanings?: readonly Meaning[];
  /** Columns that such files usually have, and that are passed over without a warning. */
  readonly unused?: readonly string[];
}

export interface Sheet<Row> {
  readonly rows: Row[];
  readonly headings: Headings;
  /** They start with what was passed over. */
  readonly warnings: Warnings;
}

/**
 * Reads CSV, xlsx or JSON into typed rows. It gives every row or none: `VALIDATION_FAILED` names the row,
 * column and cause of the first mistakes. Other work gets its turn after every batch of rows.
 */
export async function readSheet<Of extends Columns>(
  content: SheetContent,
  columns: Of,
  options: SheetOptions = {},
): Promise<Sheet<RowOf<Of>>> {
  const headers = new HeaderReader(columns, options);
  const table = await openTable(content, headers, options.encoding, options.signal);
  const { header } = table;
  headers.check(header, table.titleRows);

  const headings = headingsOf(header);
  const problems = new Problems(headings);
  const decimalMark = table.decimalMark ?? (await firstMarkShown(table));
  const titleSaysPercent = table.titleRows.some((cells) => statesPercent(cells.join(' ')));
  const { fundId = String, distributorId = String } = options;
  const read = rowReader(header, { decimalMark, titleSaysPercent, fundId, distributorId }, problems);
  const checkUnread = unreadColumnCheck(header, options.meanings ?? [], problems);
  const rows: TypedRow[] = [];
  const remarks: number[] = [];
  let row = 0;
  for await (const batch of table.batches()) {
    options.signal?.throwIfAborted();
    for (const cells of batch) {
      if (++row <= header.row || isEmpty(cells, header) || isHeaderAgain(cells, header)) continue;
      if (header.row > 0 && isRemark(cells, header)) {
        remarks.push(row);
        const scale = scaleStatedIn(cells.join(' '), header);
        if (scale) problems.add(row, null, scale);
      } else {
        const values = read(cells, row);
        checkUnread(cells, values);
        rows.push(values);
      }
    }
    if (row - header.row > MAX_ROWS) throw tooLarge(say.tooManyRows({ rows: MAX_ROWS }));
    await letOthersRun();
  }
  problems.throwIfAny();
  if (rows.length === 0) throw fileProblem(say.noRows());
  const warnings = new Warnings(headings);
  for (const warning of passedOver(header, remarks, options.unused ?? [])) warnings.ofFile(warning);
  return { rows: rows as RowOf<Of>[], headings, warnings };
}

/** With tabs or semicolons a comma may be the decimal mark. The first number that shows which settles it. */
async function firstMarkShown(table: Table): Promise<DecimalMark | undefined> {
  const places = table.header.headings.flatMap(({ column }, place) => (column?.type.numeric ? [place] : []));
  if (places.length === 0) return undefined;
  let row = 0;
  for await (const batch of table.batches()) {
    for (const cells of batch) {
      if (++row <= table.header.row) continue;
      const mark = places.map((place) => markShownBy(String(cells[place] ?? ''))).find(Boolean);
      if (mark) return mark;
    }
    await letOthersRun();
  }
  return undefined;
}

/** Joined files and printed reports repeat their header. A joined file may also repeat its BOM, which `trim` drops. */
function isHeaderAgain(cells: RawRow, { row, headings }: Header): boolean {
  return row > 0 && headings.every(({ text }, place) => String(cells[place] ?? '').trim() === text);
}

function passedOver(header: Header, remarks: readonly number[], unused: readonly string[]): Message[] {
  const expected = new Set(['', 'unnamed0', '序号', ...unused.map(folded)]);
  const unknown = header.headings.filter(
    ({ text, column, isSetAside }) => !column && !isSetAside && !expected.has(folded(text)),
  );
  const names = unknown.slice(0, 20).map(({ text }) => quoted(text));
  return [
    ...(unknown.length > 0 ? [say.columnsNotRead({ names })] : []),
    ...(remarks.length > 0 ? [say.rowsPassedOver({ rows: remarks.slice(0, 20) })] : []),
  ];
}
