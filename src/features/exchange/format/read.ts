import type { Message } from '../../../messages/message.js';
import { quoted } from '../../imports/sheet/problems.js';
import { type Field, type FieldName, fieldOf, type Version, VERSIONS } from './dictionary.js';
import { DATA_MARK, END_MARK, expandedDate, type Header, INDEX_MARK } from './header.js';
import { placementOf } from './layouts.js';
import { type Bytes, Lines } from './lines.js';
import { parseFileName } from './names.js';
import type { Part } from './problem.js';
import { ExchangeRecord, type RecordShape } from './record.js';
import { decode, printable } from './text.js';
import { part, say } from './wording.js';

/** The most fields that a data file may list, and the most files that an index may. */
const MAX_LISTED = 999;
const MAX_BLANK_LINES_AT_END = 100;
const MAX_SHOWN_LENGTH = 40;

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
    throw lines.problem(undefined, say.notExchangeFile({ data: DATA_MARK, index: INDEX_MARK }));
  } catch (error) {
    await lines.close();
    throw error;
  }
}

async function readIndex(lines: Lines): Promise<IndexFile> {
  const header = await readHeader(lines);
  const count = await readCount(lines, part.fileCount(), 0, MAX_LISTED);
  const files: string[] = [];
  while (files.length < count) {
    const name = await readText(lines, part.fileName());
    if (isEnd(name)) throw lines.problem(part.fileCount(), say.endsEarly({ count, found: files.length }));
    if (parseFileName(name)?.kind !== 'data')
      throw lines.problem(part.fileName(), say.badListedName({ name: quoted(name) }));
    files.push(name);
  }
  await readEnd(lines, part.fileCount(), count);
  await lines.close();
  return { kind: 'index', header, files };
}

async function openData(lines: Lines): Promise<DataFile> {
  const header = await readHeader(lines);
  const sequence = await readText(lines, part.sequence());
  const type = (await readMatching(lines, part.fileType(), /^[0-9A-Z]{2}$/i, say.notAType)).toUpperCase();
  await readText(lines, part.sendingPerson());
  await readText(lines, part.receivingPerson());
  const fields = await readFields(lines, header.version);
  const count = await readCount(lines, part.recordCount(), 0, Number.MAX_SAFE_INTEGER);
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
  const stated = await readText(lines, part.version());
  const version = VERSIONS.find((known) => known === stated);
  if (version === undefined)
    throw lines.problem(part.version(), say.unknownVersion({ text: shown(stated), versions: VERSIONS }));
  const sender = await readCode(lines, part.sender());
  const receiver = await readCode(lines, part.receiver());
  const day = await readText(lines, part.date());
  const date = expandedDate(day);
  if (date === undefined) throw lines.problem(part.date(), say.notADate({ text: shown(day) }));
  return { version, sender, receiver, date };
}

async function readFields(lines: Lines, version: Version): Promise<Field[]> {
  const count = await readCount(lines, part.fieldCount(), 1, MAX_LISTED);
  const fields = new Set<Field>();
  while (fields.size < count) {
    const name = await readText(lines, part.fieldName());
    if (/^\d+$/.test(name))
      throw lines.problem(part.fieldCount(), say.endsEarly({ count, found: fields.size }));
    const field = fieldOf(version, name);
    if (field === undefined)
      throw lines.problem(part.fieldName(), say.unknownField({ version, name: shown(name) }));
    if (fields.has(field)) throw lines.problem(field.name, say.listedTwice());
    fields.add(field);
  }
  return [...fields];
}

async function* readRecords(lines: Lines, shape: RecordShape, count: number): AsyncGenerator<ExchangeRecord> {
  try {
    for (let read = 0; read < count; read += 1) {
      const line = await lines.next();
      if (line === undefined) throw lines.problem(part.recordCount(), say.recordsCutShort({ read, count }));
      if (line.length !== shape.bytes && isEnd(textOf(line)))
        throw lines.problem(part.recordCount(), say.endsEarly({ count, found: read }));
      yield new ExchangeRecord(shape, line, lines.number);
    }
    await readEnd(lines, part.recordCount(), count);
  } finally {
    await lines.close();
  }
}

async function readEnd(lines: Lines, counter: Part, count: number): Promise<void> {
  if (!isEnd(await readText(lines, END_MARK)))
    throw lines.problem(counter, say.endsLate({ count, mark: END_MARK }));
  for (let blanks = 0, line = await lines.next(); line !== undefined; line = await lines.next()) {
    if (textOf(line) !== '' || ++blanks > MAX_BLANK_LINES_AT_END)
      throw lines.problem(undefined, say.goesOn({ mark: END_MARK }));
  }
}

async function readCount(lines: Lines, what: Part, least: number, most: number): Promise<number> {
  const count = Number(await readMatching(lines, what, /^\d+$/, say.notACount));
  if (count < least || count > most) throw lines.problem(what, say.outOfRange({ least, most }));
  return count;
}

function readCode(lines: Lines, what: Part): Promise<string> {
  return readMatching(lines, what, /^[!-~]{1,20}$/, say.notACode);
}

async function readMatching(
  lines: Lines,
  what: Part,
  pattern: RegExp,
  problem: typeof say.notACount,
): Promise<string> {
  const text = await readText(lines, what);
  if (!pattern.test(text)) throw lines.problem(what, problem({ text: shown(text) }));
  return text;
}

async function readText(lines: Lines, what: Part): Promise<string> {
  const line = await lines.next();
  if (line === undefined) throw lines.problem(what, say.cutShort());
  return textOf(line);
}

function textOf(line: Buffer | undefined): string {
  return line === undefined ? '' : printable(decode(line)).trim();
}

/** If the header lacks a line, a record takes its place, and a holder's details must not reach a message. */
function shown(text: string): string | Message {
  return text.length > MAX_SHOWN_LENGTH ? say.longText({ length: text.length }) : quoted(text);
}

function isEnd(text: string): boolean {
  return text.toUpperCase() === END_MARK;
}
