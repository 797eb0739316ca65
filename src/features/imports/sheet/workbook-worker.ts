import { parentPort, workerData } from 'node:worker_threads';
import readWorkbook from 'read-excel-file/universal';
import { slices } from '../../../domain/slices.js';
import { withCellsAsShown } from './shown-cells.js';
import { BATCH_ROWS } from './table.js';

/** Rows cross from the worker as JSON, a batch to a string, so that the main thread takes them in its own time. */
export interface PackedSheet {
  readonly name: string;
  readonly batches: readonly string[];
}

/** A workbook's times have no zone. The library rounds them down, so 10:15 may arrive a millisecond early. */
function withDateAsText(cell: unknown): unknown {
  if (!(cell instanceof Date) || Number.isNaN(cell.getTime())) return cell;
  const isEndOfDay = cell.toISOString().endsWith('23:59:59.999Z');
  const text = new Date(cell.getTime() + (isEndOfDay ? 0 : 1)).toISOString().slice(0, 19);
  return text.replace('T00:00:00', '').replace('T', ' ');
}

const sheets = await readWorkbook(withCellsAsShown(workerData as Uint8Array).buffer as ArrayBuffer);
parentPort?.postMessage(
  sheets.map(({ sheet, data }): PackedSheet => ({
    name: sheet,
    batches: slices(data, BATCH_ROWS).map((rows) =>
      JSON.stringify(rows.map((cells) => cells.map(withDateAsText))),
    ),
  })),
);
