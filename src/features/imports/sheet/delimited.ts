import { Readable } from 'node:stream';
import { CsvError, parse, type Options } from 'csv-parse';
import { parse as parseAtOnce } from 'csv-parse/sync';
import { fieldsRefused } from '../../../domain/errors.js';
import { verbatim } from '../../../messages/failure.js';
import type { HeaderReader, RawRow } from './header.js';
import { BATCH_CELLS, MAX_COLUMNS, MAX_ROW_BYTES, MAX_TITLE_ROWS, tooLarge } from './limits.js';
import { BATCH_ROWS, type Table } from './table.js';
import type { Text } from './text.js';
import { say } from './wording.js';

const DELIMITERS = [',', '\t', ';', '|'];

const DIALECT: Options = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  trim: true,
  max_record_size: MAX_ROW_BYTES,
  // Delimiters do not count towards a row's size. Past the last column they are text, which does.
  ignore_last_delimiters: MAX_COLUMNS + 1,
};

/** The delimiter is the one under which the top of the file names the most columns. */
export function delimitedTable(text: Text, top: string, headers: HeaderReader): Table {
  const { delimiter, header, rows } = DELIMITERS.map((delimiter) => {
    const options = { ...DIALECT, delimiter, to: MAX_TITLE_ROWS + 1, skip_records_with_error: true };
    const rows = parseAtOnce(top, options);
    rows.forEach((cells, index) => checkWidth(cells, index + 1));
    return { delimiter, rows, header: headers.find(rows) };
  }).reduce((best, next) => (next.header.matches > best.header.matches ? next : best));
  return {
    header,
    titleRows: rows.slice(0, header.row - 1),
    decimalMark: delimiter === ',' ? '.' : undefined,
    batches: () => batchesOf(text, delimiter),
  };
}

async function* batchesOf(text: Text, delimiter: string): AsyncGenerator<RawRow[]> {
  const parser = parse({ ...DIALECT, delimiter });
  const source = Readable.from(text(), { highWaterMark: 1 }).on('error', (error) => parser.destroy(error));
  let batch: RawRow[] = [];
  let [row, cellsInBatch] = [0, 0];
  try {
    for await (const cells of source.pipe(parser) as AsyncIterable<RawRow>) {
      checkWidth(cells, ++row);
      cellsInBatch += cells.length;
      if (batch.push(cells) < BATCH_ROWS && cellsInBatch < BATCH_CELLS) continue;
      yield batch;
      [batch, cellsInBatch] = [[], 0];
    }
  } catch (error) {
    throw error instanceof CsvError ? explained(error, parser.info.records + 1) : error;
  } finally {
    source.destroy();
  }
  yield batch;
}

function checkWidth(cells: RawRow, row: number): void {
  if (cells.length <= MAX_COLUMNS) return;
  throw tooLarge(say.rowTooWide({ row, columns: MAX_COLUMNS }));
}

function explained(error: CsvError, row: number): Error {
  if (error.code === 'CSV_MAX_RECORD_SIZE') return tooLarge(say.rowTooLong({ row, bytes: MAX_ROW_BYTES }));
  const message = error.code === 'CSV_QUOTE_NOT_CLOSED' ? say.openQuote() : verbatim(error.message);
  const problem = { field: `row ${row}`, label: say.row({ row }), row, column: null, heading: null, message };
  return fieldsRefused([problem]);
}
