import { subtle } from 'node:crypto';
import { validationFailed } from '../../../domain/errors.js';
import type { HeaderReader } from './header.js';
import { jsonTable, parseJsonRows } from './json-rows.js';
import { MAX_FILE_BYTES, MAX_JSON_BYTES, MIB, tooLarge } from './limits.js';
import { fileProblem } from './problems.js';
import type { Table } from './table.js';
import { say } from './wording.js';

/** A file's bytes, or rows that are already objects. */
export type SheetContent = Uint8Array | readonly unknown[];

const WORKBOOK_SIGNATURES: Partial<Record<string, 'xlsx' | 'xls'>> = { '504b0304': 'xlsx', d0cf11e0: 'xls' };

/** Its SHA-256, worked out off the main thread, since a file may be large. */
export async function hashOf(content: SheetContent): Promise<string> {
  const bytes = content instanceof Uint8Array ? content : Buffer.from(JSON.stringify(content));
  return Buffer.from(await subtle.digest('SHA-256', bytes)).toString('hex');
}

/** Tells the format from the content, since names mislead. Each format's libraries load on first use. */
export async function openTable(
  content: SheetContent,
  headers: HeaderReader,
  encoding?: string,
  signal?: AbortSignal,
): Promise<Table> {
  if (Array.isArray(content)) return jsonTable(content, headers);
  if (!(content instanceof Uint8Array))
    throw validationFailed({ field: 'content', message: say.notContent() });
  if (content.length === 0) throw fileProblem(say.empty());
  if (content.length > MAX_FILE_BYTES) throw tooLarge(say.fileTooLarge({ mib: MAX_FILE_BYTES / MIB }));

  const format = WORKBOOK_SIGNATURES[Buffer.from(content.subarray(0, 4)).toString('hex')];
  if (format)
    return (await import('./workbook.js')).workbookTable({ bytes: content, format }, headers, signal);

  const text = (await import('./text.js')).textOf(content, encoding);
  const [top = ''] = text();
  if (!/^\s*(\[\s*[{\]]|\{\s*")/.test(top))
    return (await import('./delimited.js')).delimitedTable(text, top, headers);
  if (content.length > MAX_JSON_BYTES) {
    throw tooLarge(say.jsonTooLarge({ mib: MAX_JSON_BYTES / MIB }));
  }
  return jsonTable(parseJsonRows([...text()].join('')), headers);
}
