import { open, type FileHandle } from 'node:fs/promises';
import { LedgerError, validationFailed } from '../../../domain/errors.js';
import { RESTORE_STREAM } from '../../../domain/streams.js';
import { reasonOf } from '../../../messages/failure.js';
import type { Message } from '../../../messages/message.js';
import { MAX_APPEND_BYTES, type StoredEvent } from '../../../stores/log/event-log.js';
import { mend } from '../../../stores/tables/mend-wording.js';
import type { Findings } from '../findings.js';
import { Sealer } from '../seal/seal.js';
import { eventIn, FORMAT, HEADER, trailerIn, trailerOf, type Trailer } from './format.js';
import { say } from './wording.js';

const CHUNK_BYTES = 256 * 1024;
const MAX_LINE_BYTES = 2 * MAX_APPEND_BYTES;
const NEWLINE = 0x0a;

export interface ExportFile {
  readonly path: string;
  readonly handle: FileHandle;
  readonly size: number;
}

/** The bytes of the file that a line takes. */
interface Span {
  readonly start: number;
  readonly end: number;
}

type ExportedEvent = StoredEvent & Span;
type Line = Span & { readonly text: string };

/** Holds the file open, so that it is the same file however often it is read. */
export async function withExportFile<Value>(
  path: string,
  use: (file: ExportFile) => Promise<Value>,
): Promise<Value> {
  const handle = await open(path).catch((error: unknown) => {
    throw badExport(path, say.cannotOpen({ cause: reasonOf(error) }));
  });
  try {
    const stats = await handle.stat();
    if (!stats.isFile()) throw badExport(path, say.notAFile());
    const { buffer } = await handle.read(Buffer.alloc(HEADER.length), 0, HEADER.length, 0);
    const start = buffer.toString();
    if (start === HEADER) return await use({ path, handle, size: stats.size });
    if (start.startsWith(`{"format":"${FORMAT}","version":`)) throw badExport(path, say.newerFormat());
    throw badExport(path, say.notAnExport());
  } finally {
    await handle.close();
  }
}

export function badExport(path: string, problem: Message): LedgerError {
  return validationFailed({ field: 'file', message: say.ofFile({ path, problem }) });
}

/** The file's events, a chunk at a time. Reports lines that are no event, and a trailer that is missing or untrue. */
export async function* exportedEvents(
  file: ExportFile,
  findings: Findings,
  sealer = new Sealer(),
): AsyncGenerator<ExportedEvent[]> {
  let trailer: Trailer | undefined;
  let number = 0;
  for await (const lines of linesOf(file)) {
    const events: ExportedEvent[] = [];
    for (const { text, start, end } of lines) {
      if (++number === 1 && text.trimEnd() === HEADER) continue;
      const event = trailer ? undefined : eventIn(text, number);
      if (event && event.stream !== RESTORE_STREAM) {
        sealer.add(event);
        events.push(Object.assign(event, { start, end }));
      } else if (trailer ? text.trim() !== '' : !(trailer = trailerIn(text))) {
        report(findings, `line ${number}`, say.notAnEvent());
      }
    }
    yield events;
  }
  const { events, digest } = trailerOf(sealer);
  if (!trailer) report(findings, 'trailer', say.cutShort({ line: number }));
  else if (trailer.events !== events)
    report(findings, 'trailer', say.wrongCount({ counted: trailer.events, found: events }));
  else if (trailer.digest !== digest) report(findings, 'trailer', say.wrongDigest());
}

function report(findings: Findings, field: string, message: Message): void {
  findings.report('chain', undefined, { field, message, mend: mend.exportAgain() });
}

async function* linesOf({ path, handle, size }: ExportFile): AsyncGenerator<Line[]> {
  const buffer = Buffer.allocUnsafe(MAX_LINE_BYTES);
  for (let offset = 0, length = CHUNK_BYTES; offset < size;) {
    const { bytesRead } = await handle.read(buffer, 0, length, offset);
    const isLast = bytesRead < length;
    const chunk = buffer.subarray(0, isLast ? bytesRead : buffer.lastIndexOf(NEWLINE, length - 1) + 1);
    if (chunk.length === 0 && length === MAX_LINE_BYTES && !isLast) throw badExport(path, say.longLine());
    yield linesIn(chunk, offset);
    if (isLast) return;
    offset += chunk.length;
    length = chunk.length === 0 ? MAX_LINE_BYTES : CHUNK_BYTES;
  }
}

export function linesIn(chunk: Buffer, offset: number): Line[] {
  const lines: Line[] = [];
  for (let start = 0; start < chunk.length;) {
    const newline = chunk.indexOf(NEWLINE, start);
    const end = newline < 0 ? chunk.length : newline;
    lines.push({ text: chunk.toString('utf8', start, end), start: offset + start, end: offset + end + 1 });
    start = end + 1;
  }
  return lines;
}
