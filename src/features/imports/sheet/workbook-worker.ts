import { parentPort, workerData } from 'node:worker_threads';
import { read, set_cptable, type CellObject, type WorkBook } from '@e965/xlsx';
import { unzipSync, zipSync } from 'fflate';
import { slices } from '../../../domain/slices.js';
import type { RawCell } from './columns.js';
import { BATCH_CELLS, MAX_TITLE_ROWS, MAX_WORKBOOK_CELLS } from './limits.js';
import { BATCH_ROWS } from './table.js';
import { cellValue } from './workbook-cells.js';

export interface WorkbookFile {
  readonly bytes: Uint8Array;
  readonly format: 'xlsx' | 'xls';
}

/** Rows cross from the worker as JSON, a batch to a string, so that the main thread takes them in its own time. */
export interface PackedSheet {
  readonly name: string;
  readonly batches: readonly string[];
}

interface Opened {
  readonly book: WorkBook;
  readonly lacksResults: boolean;
}

const OPTIONS = { dense: true, cellNF: true, cellDates: true, cellHTML: false, sheetStubs: true };

async function openXls(bytes: Uint8Array): Promise<Opened> {
  // Before Excel 97, text was stored in the computer's code page.
  set_cptable(await import('@e965/xlsx/dist/cpexcel.full.mjs'));
  return { book: read(Buffer.from(bytes), OPTIONS), lacksResults: false };
}

/** SheetJS would unpack a part past its declared size, so it gets the parts already unpacked. */
function openXlsx(bytes: Uint8Array): Opened {
  const parts = unzipSync(bytes, { filter: ({ name }) => /\.(xml|rels|vml)$/.test(name) });
  if (!parts['xl/workbook.xml']) throw new Error('it is another kind of zip file');
  let lacksResults = false;
  for (const part of Object.values(parts)) {
    const xml = Buffer.from(part.buffer, part.byteOffset, part.length);
    const text = xml.toString('latin1');
    // Programs that cannot calculate leave a formula's result out, or ask for it to be calculated on opening.
    lacksResults ||= /\sfullCalcOnLoad=["'](1|true)|<\/(\w+:)?f>\s*<\/(\w+:)?c>/.test(text);
    // XML allows any white space after a tag's name, but SheetJS finds a cell only by a blank.
    for (const tag of text.matchAll(/<(\w+:)?c(?=[\t\r\n])/g)) xml.write(' ', tag.index + tag[0].length);
  }
  parts['[Content_Types].xml'] = contentTypes(Object.keys(parts));
  const { buffer, byteOffset, length } = zipSync(parts, { level: 0 });
  return { book: read(Buffer.from(buffer, byteOffset, length), OPTIONS), lacksResults };
}

/** SheetJS finds formats and text only through this list, which some programs leave empty. */
function contentTypes(parts: readonly string[]): Uint8Array<ArrayBuffer> {
  const entries = parts.flatMap((name) => {
    const kind = ['styles', 'sharedStrings'].find((kind) =>
      new RegExp(`^xl/${kind}\\d*\\.xml$`, 'i').test(name),
    );
    const type = `application/vnd.openxmlformats-officedocument.spreadsheetml.${kind}+xml`;
    return kind ? [`<Override PartName="/${name}" ContentType="${type}"/>`] : [];
  });
  const namespace = 'http://schemas.openxmlformats.org/package/2006/content-types';
  return Buffer.from(`<Types xmlns="${namespace}">${entries.join('')}</Types>`);
}

/** The arrays have holes where cells are empty, so a cell in the far corner costs nothing yet. */
function rowsOf({ book, lacksResults }: Opened, name: string): { rows: RawCell[][]; width: number } {
  const sheet = book.Sheets[name];
  if (!sheet) throw new Error(`its sheet ${JSON.stringify(name)} is damaged`);
  const rows: RawCell[][] = [];
  let width = 0;
  for (const [row, cells] of Object.entries<CellObject[]>(sheet['!data'] ?? [])) {
    for (const [column, cell] of Object.entries(cells)) {
      const value = cellValue(cell, lacksResults);
      if (value === null || value === '') continue;
      (rows[Number(row)] ??= [])[Number(column)] = value;
      width = Math.max(width, Number(column) + 1);
    }
  }
  return { rows, width };
}

/** Null if the sheets span too many cells. */
function packed(opened: Opened): PackedSheet[] | null {
  const sheets = opened.book.SheetNames.map((name) => ({ name, ...rowsOf(opened, name) }));
  const span = sheets.reduce((sum, { rows, width }) => sum + rows.length * width, 0);
  if (span > MAX_WORKBOOK_CELLS) return null;
  return sheets.map(({ name, rows, width }) => {
    // The header is looked for in the first batch.
    const size = Math.max(MAX_TITLE_ROWS + 1, Math.min(BATCH_ROWS, Math.floor(BATCH_CELLS / width)));
    const batches = slices(rows, size).map((batch) =>
      JSON.stringify(Array.from(batch, (cells) => cells ?? [])),
    );
    return { name, batches };
  });
}

const { bytes, format } = workerData as WorkbookFile;
parentPort?.postMessage(packed(format === 'xls' ? await openXls(bytes) : openXlsx(bytes)));
