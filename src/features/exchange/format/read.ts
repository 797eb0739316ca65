import { quoted } from '../../imports/sheet/problems.js';
import { type Field, type FieldName, fieldOf, type Version, VERSIONS } from './dictionary.js';
import { DATA_MARK, END_MARK, expandedDate, type Header, INDEX_MARK } from './header.js';
import { placementOf } from './layouts.js';
import { type Bytes, Lines } from './lines.js';
import { parseFileName } from './names.js';
import { ExchangeRecord, type RecordShape } from './record.js';
import { decode, printable } from './text.js';

export type { Bytes };

/** The most fields that a data file may list, and the most files that an index may. */
export const MAX_LISTED = 999;
const MAX_BLANK_LINES_AT_END = 100;
const MAX_SHOWN_LENGTH = 40;
const ASK_AGAIN = 'Ask the sender for the file again';

export interface IndexFile {
  readonly kind: 'index';
  readonly header: Header;
  /** Names of data files, none of which has a folder. */
  readonly files: readonly string[];
}

export interface DataFile {
  readonly kind: 'data';
  readonly header: Header & { readonly type: string; readonly sequence: string };
  readonly fields: readonly FieldName[];
  /** The number of records that the header promises. */
  readonly count: number;
  /** It can be read once. The file is known to be whole only when this ends without an error. */
  readonly records: AsyncIterable<ExchangeRecord>;
  /** Releases the source, if the records are not going to be read. */
  close(): Promise<void>;
}

/** Reads an index whole, or a data file's header. The name serves only for messages. */
export async function openFile(bytes: Bytes, name: string): Promise<DataFile | IndexFile> {
  const lines = new Lines(bytes, name);
  try {
    const mark = textOf(await lines.next()).toUpperCase();
    if (mark === DATA_MARK) return await openData(lines);
    if (mark === INDEX_MARK) return await readIndex(lines);
    const message = `an exchange file is GB18030 text that begins with ${DATA_MARK} or ${INDEX_MARK} and then CRLF, and this does not`;
    throw lines.problem(undefined, message);
  } catch (error) {
    await lines.close();
    throw error;
  }
}

async function readIndex(lines: Lines): Promise<IndexFile> {
  const header = await readHeader(lines);
  const count = await readCount(lines, 'file count', 0, MAX_LISTED);
  const files: string[] = [];
  while (files.length < count) {
    const name = await readText(lines, 'file name');
    if (isEnd(name)) throw lines.problem('file count', endsEarly(count, files.length));
    if (parseFileName(name)?.kind !== 'data')
      throw lines.problem(
        'file name',
        `${quoted(name)} is not of the form OFD_SENDER_RECEIVER_YYYYMMDD_TYPE.TXT`,
      );
    files.push(name);
  }
  await readEnd(lines, 'file count', count);
  await lines.close();
  return { kind: 'index', header, files };
}

async function openData(lines: Lines): Promise<DataFile> {
  const header = await readHeader(lines);
  const sequence = await readText(lines, 'sequence');
  const type = (await readMatching(lines, 'file type', /^[0-9A-Z]{2}$/i, 'a type such as 03')).toUpperCase();
  await readText(lines, 'sending person');
  await readText(lines, 'receiving person');
  const fields = await readFields(lines, header.version);
  const count = await readCount(lines, 'record count', 0, Number.MAX_SAFE_INTEGER);
  const shape = { ...placementOf(fields), file: lines.file, version: header.version };
  return {
    kind: 'data',
    header: { ...header, type, sequence },
    fields: fields.map((field) => field.name),
    count,
    records: readRecords(lines, shape, count),
    close: () => lines.close(),
  };
}

async function readHeader(lines: Lines): Promise<Header> {
  const stated = await readText(lines, 'version');
  const version = VERSIONS.find((known) => known === stated);
  if (version === undefined)
    throw lines.problem('version', `${shown(stated)} is none of ${VERSIONS.join(', ')}`);
  const sender = await readCode(lines, 'sender');
  const receiver = await readCode(lines, 'receiver');
  const day = await readText(lines, 'date');
  const date = expandedDate(day);
  if (date === undefined) throw lines.problem('date', `${shown(day)} is not a date of the form YYYYMMDD`);
  return { version, sender, receiver, date };
}

async function readFields(lines: Lines, version: Version): Promise<Field[]> {
  const count = await readCount(lines, 'field count', 1, MAX_LISTED);
  const fields = new Set<Field>();
  while (fields.size < count) {
    const name = await readText(lines, 'field name');
    if (/^\d+$/.test(name)) throw lines.problem('field count', endsEarly(count, fields.size));
    const field = fieldOf(version, name);
    if (field === undefined)
      throw lines.problem(
        'field name',
        `version ${version} has no field ${shown(name)}, so its width is unknown`,
      );
    if (fields.has(field)) throw lines.problem(field.name, 'the header lists this field twice');
    fields.add(field);
  }
  return [...fields];
}

async function* readRecords(lines: Lines, shape: RecordShape, count: number): AsyncGenerator<ExchangeRecord> {
  try {
    for (let read = 0; read < count; read += 1) {
      const line = await lines.next();
      if (line === undefined)
        throw lines.problem(
          'record count',
          `the file is cut short after ${read} of ${count} records. ${ASK_AGAIN}`,
        );
      if (line.length !== shape.bytes && isEnd(textOf(line)))
        throw lines.problem('record count', endsEarly(count, read));
      yield new ExchangeRecord(shape, line, lines.number);
    }
    await readEnd(lines, 'record count', count);
  } finally {
    await lines.close();
  }
}

async function readEnd(lines: Lines, counter: string, count: number): Promise<void> {
  if (!isEnd(await readText(lines, END_MARK)))
    throw lines.problem(
      counter,
      `the header counts ${count}, so this line must be ${END_MARK}. ${ASK_AGAIN}`,
    );
  for (let blanks = 0, line = await lines.next(); line !== undefined; line = await lines.next()) {
    if (textOf(line) !== '' || ++blanks > MAX_BLANK_LINES_AT_END)
      throw lines.problem(undefined, `the file goes on after ${END_MARK}. Send each file by itself`);
  }
}

async function readCount(lines: Lines, part: string, least: number, most: number): Promise<number> {
  const count = Number(await readMatching(lines, part, /^\d+$/, 'a count'));
  if (count < least || count > most) throw lines.problem(part, `must be from ${least} to ${most}`);
  return count;
}

function readCode(lines: Lines, part: string): Promise<string> {
  return readMatching(lines, part, /^[!-~]{1,20}$/, 'a code of 1 to 20 letters or digits');
}

async function readMatching(lines: Lines, part: string, pattern: RegExp, expected: string): Promise<string> {
  const text = await readText(lines, part);
  if (!pattern.test(text)) throw lines.problem(part, `${shown(text)} is not ${expected}`);
  return text;
}

async function readText(lines: Lines, part: string): Promise<string> {
  const line = await lines.next();
  if (line === undefined) throw lines.problem(part, `the file is cut short before this line. ${ASK_AGAIN}`);
  return textOf(line);
}

function textOf(line: Buffer | undefined): string {
  return line === undefined ? '' : printable(decode(line)).trim();
}

/** If the header lacks a line, a record takes its place, and a holder's details must not reach a message. */
function shown(text: string): string {
  return text.length > MAX_SHOWN_LENGTH ? `a text of ${text.length} characters` : quoted(text);
}

function isEnd(text: string): boolean {
  return text.toUpperCase() === END_MARK;
}

function endsEarly(promised: number, found: number): string {
  return `the header counts ${promised}, and the list ends after ${found}. ${ASK_AGAIN}`;
}
