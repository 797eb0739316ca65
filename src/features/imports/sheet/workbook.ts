import { once } from 'node:events';
import type { Worker } from 'node:worker_threads';
import { unzipSync } from 'fflate';
import { LedgerError } from '../../../domain/errors.js';
import { startWorker } from '../../../process/worker.js';
import type { HeaderReader, RawRow } from './header.js';
import * as limits from './limits.js';
import { fileProblem, quoted } from './problems.js';
import { scaleStatedIn } from './scales.js';
import type { Table } from './table.js';
import { say } from './wording.js';
import type { PackedSheet, WorkbookFile } from './workbook-worker.js';

/** The one sheet that has the columns. */
export async function workbookTable(
  file: WorkbookFile,
  headers: HeaderReader,
  signal?: AbortSignal,
): Promise<Table> {
  const sheets = (await readSheets(file, signal)).map((sheet) => {
    const top = unpack(sheet.batches[0] ?? '[]');
    return { ...sheet, top, header: headers.find(top) };
  });
  const complete = sheets.filter(({ header }) => header.matches > 0 && header.missing.length === 0);
  if (complete.length > 1) {
    const names = complete.map(({ name }) => quoted(name));
    throw fileProblem(say.severalSheets({ names }));
  }
  const sheet = complete[0] ?? sheets.sort((a, b) => b.header.matches - a.header.matches)[0];
  if (!sheet) throw fileProblem(say.noSheets());
  const scale = scaleStatedIn(sheet.name, sheet.header);
  if (scale) throw fileProblem(say.sheetName({ problem: scale }));
  return {
    header: sheet.header,
    titleRows: sheet.top.slice(0, sheet.header.row - 1),
    decimalMark: '.',
    *batches() {
      for (const batch of sheet.batches) yield unpack(batch);
    },
  };
}

function unpack(batch: string): RawRow[] {
  return JSON.parse(batch) as RawRow[];
}

async function readSheets(file: WorkbookFile, wanted?: AbortSignal): Promise<PackedSheet[]> {
  let worker: Worker | undefined;
  // Node 20 may collect an `AbortSignal.timeout` that only `AbortSignal.any` refers to.
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), limits.MAX_WORKBOOK_SECONDS * 1000);
  const signal = wanted ? AbortSignal.any([late.signal, wanted]) : late.signal;
  try {
    worker = startReader(file);
    const [sheets] = (await once(worker, 'message', { signal })) as [PackedSheet[] | null];
    if (!sheets) throw tooManyCells();
    return sheets;
  } catch (error) {
    wanted?.throwIfAborted();
    throw explained(error as NodeJS.ErrnoException);
  } finally {
    clearTimeout(timer);
    await worker?.terminate();
  }
}

/** The library parses a whole workbook at once. In a worker, that neither stalls the server nor exhausts its memory. */
function startReader({ bytes, format }: WorkbookFile): Worker {
  const size = format === 'xls' ? bytes.length : unpackedSize(bytes);
  if (bytes.length > limits.MAX_WORKBOOK_BYTES || size > limits.MAX_UNPACKED_BYTES) {
    const [packed, unpacked] = [
      limits.MAX_WORKBOOK_BYTES / limits.MIB,
      limits.MAX_UNPACKED_BYTES / limits.MIB,
    ];
    throw limits.tooLarge(say.workbookTooLarge({ packed, unpacked }));
  }
  const heap = limits.MIN_WORKBOOK_HEAP_MIB + (limits.WORKBOOK_HEAP_PER_BYTE * size) / limits.MIB;
  return startWorker('workbook-worker', import.meta.url, {
    workerData: { bytes: new Uint8Array(bytes), format } satisfies WorkbookFile,
    resourceLimits: { maxOldGenerationSizeMb: Math.min(heap, limits.MAX_WORKBOOK_HEAP_MIB) },
  });
}

/** Each part is unpacked into a buffer of its declared size, so those sizes bound what a zip bomb can take. */
function unpackedSize(bytes: Uint8Array): number {
  let total = 0;
  unzipSync(bytes, {
    filter({ originalSize }) {
      total += originalSize;
      return false;
    },
  });
  return total;
}

function tooManyCells(): LedgerError {
  return limits.tooLarge(say.tooManyCells());
}

function explained(error: NodeJS.ErrnoException): LedgerError {
  if (error instanceof LedgerError) return error;
  if (error.code === 'ERR_WORKER_OUT_OF_MEMORY' || error.code === 'ABORT_ERR') return tooManyCells();
  return fileProblem(say.badWorkbook({ cause: error.message }));
}
