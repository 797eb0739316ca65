import { Readable } from 'node:stream';
import { CsvError, parse, type Options } from 'csv-parse';
import { parse as parseAtOnce } from 'csv-parse/sync';
import { validationFailed } from '../../../domain/errors.js';
import type { HeaderReader, RawRow } from './header.js';
import { MAX_ROW_BYTES, MAX_TITLE_ROWS, tooLarge } from './limits.js';
import { BATCH_ROWS, type Table } from './table.js';
import type { Text } from './text.js';

const DELIMITERS = [',', '\t', ';', '|'];

const DIALECT: Options = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  trim: true,
  max_record_size: MAX_ROW_BYTES,
};

/** The delimiter is the one under which the top of the file names the most columns. */
export function delimitedTable(text: Text, top: string, headers: HeaderReader): Table {
  const { delimiter, header, rows } = DELIMITERS.map((delimiter) => {
    const options = { ...DIALECT, delimiter, to: MAX_TITLE_ROWS + 1, skip_records_with_error: true };
    const rows = parseAtOnce(top, options);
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
  try {
    for await (const cells of source.pipe(parser)) {
      if (batch.push(cells as RawRow) < BATCH_ROWS) continue;
      yield batch;
      batch = [];
    }
  } catch (error) {
    throw error instanceof CsvError ? explained(error, parser.info.records + 1) : error;
  } finally {
    source.destroy();
  }
  yield batch;
}

function explained(error: CsvError, row: number): Error {
  if (error.code === 'CSV_MAX_RECORD_SIZE') {
    return tooLarge(
      `Row ${row} is longer than ${MAX_ROW_BYTES} bytes`,
      'Look for a quote that is never closed.',
    );
  }
  const message = error.code === 'CSV_QUOTE_NOT_CLOSED' ? 'has a quote that is never closed' : error.message;
  return validationFailed({ field: `row ${row}`, message });
}
