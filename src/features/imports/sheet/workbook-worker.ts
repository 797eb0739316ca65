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

const sheets = await readWorkbook(withCellsAsShown(workerData as Uint8Array).buffer as ArrayBuffer);
parentPort?.postMessage(
  sheets.map(({ sheet, data }): PackedSheet => ({
    name: sheet,
    batches: slices(data, BATCH_ROWS).map((rows) => JSON.stringify(rows)),
  })),
);
