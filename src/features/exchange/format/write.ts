import type { Message } from '../../../messages/message.js';
import { quoted } from '../../imports/sheet/problems.js';
import type { Version } from './dictionary.js';
import { compactDate, DATA_MARK, END_MARK, type Header, headerWidths, INDEX_MARK } from './header.js';
import { type FieldOf, type FileType, layoutOf, type PlacedField, placementOf } from './layouts.js';
import { dataFileName } from './names.js';
import { fileProblem } from './problem.js';
import { encode, printable } from './text.js';
import { part, say } from './wording.js';

const CRLF = '\r\n';
const PLAIN_TEXT = /^[ -~]*$/;
const FIGURE = /^(\d+)(?:\.(\d+))?$/;
/** The lines of a data file's header, apart from the names of its fields. */
const FIXED_HEADER_LINES = 11;

export const FILE_END: Buffer = Buffer.from(END_MARK + CRLF);

/** A record's fields. Figures are decimals without a sign, and whatever is left out is blank or zero. */
export type Values<T extends FileType> = { readonly [Name in FieldOf<T>]?: string | undefined };

export type DataHeader<T extends FileType = FileType> = Header & { readonly type: T };

/** All that comes before the first record. */
export function dataFileHead(header: DataHeader, count: number): Buffer {
  const widths = headerWidths(header.version);
  const names = layoutOf(header.version, header.type).map((field) => field.name);
  return linesOf(dataFileName(header), [
    DATA_MARK,
    ...commonLines(header),
    countLine(part.sequence(), 1, widths.sequence),
    textLine(part.fileType(), header.type, widths.type),
    textLine(part.sendingPerson(), '', widths.person),
    textLine(part.receivingPerson(), '', widths.person),
    countLine(part.fieldCount(), names.length, widths.listCount),
    ...names,
    countLine(part.recordCount(), count, widths.recordCount),
  ]);
}

export function writeIndexFile(header: Header, names: readonly string[]): Buffer {
  const count = countLine(part.fileCount(), names.length, headerWidths(header.version).listCount);
  return linesOf('The index', [INDEX_MARK, ...commonLines(header), count, ...names, END_MARK]);
}

/**
 * Gives a function that turns the file's next record into its line. It passes over the fields that only
 * another version has, so one set of values serves every version.
 */
export function recordEncoder<T extends FileType>(
  version: Version,
  type: T,
  file = `File ${type}`,
): (values: Values<T>) => Buffer {
  const { fields, byName } = placementOf(layoutOf(version, type));
  const blanks = fields.map((field) => (field.type === 'figure' ? '0' : ' ').repeat(field.bytes));
  const empty = Buffer.from(blanks.join('') + CRLF);
  let line = FIXED_HEADER_LINES + fields.length;
  return (values) => {
    const record = Buffer.from(empty);
    line += 1;
    for (const name in values) {
      const field = byName.get(name);
      const value = (values as Record<string, string | undefined>)[name];
      if (field === undefined || value === undefined || value === '') continue;
      const fault = field.type === 'figure' ? putFigure(record, field, value) : putText(record, field, value);
      if (fault !== undefined) throw fileProblem(file, line, name, fault);
    }
    return record;
  };
}

/** Like `putText`, it returns what is wrong with the value, if anything is. */
function putFigure(
  record: Buffer,
  { end, bytes, decimals }: PlacedField,
  value: string,
): Message | undefined {
  const [, whole, fraction = ''] = FIGURE.exec(value) ?? [];
  if (whole === undefined) return say.signed({ value: quoted(value) });
  const digits = (whole + fraction.slice(0, decimals).padEnd(decimals, '0')).replace(/^0+/, '');
  if (digits.length > bytes || /[1-9]/.test(fraction.slice(decimals)))
    return say.figureTooWide({ value: quoted(value), digits: bytes - decimals, decimals });
  record.write(digits, end - digits.length, 'latin1');
  return undefined;
}

function putText(record: Buffer, { start, bytes }: PlacedField, value: string): Message | undefined {
  if (value.length <= bytes && PLAIN_TEXT.test(value)) {
    record.write(value, start, 'latin1');
    return undefined;
  }
  if (printable(value) !== value) return say.unprintable({ value: quoted(value) });
  const encoded = encode(value);
  if (encoded.length > bytes) return tooWide(value, encoded.length, bytes);
  encoded.copy(record, start);
  return undefined;
}

interface PaddedLine {
  readonly holds: Message;
  readonly text: string;
  readonly width: number;
}

function textLine(holds: Message, text: string, width: number): PaddedLine {
  return { holds, text: text.padEnd(width), width };
}

function countLine(holds: Message, count: number, width: number): PaddedLine {
  return { holds, text: String(count).padStart(width, '0'), width };
}

function commonLines({ version, sender, receiver, date }: Header): PaddedLine[] {
  const widths = headerWidths(version);
  return [
    textLine(part.version(), version, widths.version),
    textLine(part.sender(), sender, widths.code),
    textLine(part.receiver(), receiver, widths.code),
    textLine(part.date(), compactDate(date), 'YYYYMMDD'.length),
  ];
}

function linesOf(file: string, lines: readonly (string | PaddedLine)[]): Buffer {
  const encoded = lines.map((line, index) => {
    if (typeof line === 'string') return encode(line + CRLF);
    const { length } = encode(line.text);
    if (length > line.width)
      throw fileProblem(file, index + 1, line.holds, tooWide(line.text, length, line.width));
    return encode(line.text + CRLF);
  });
  return Buffer.concat(encoded);
}

function tooWide(text: string, length: number, room: number): Message {
  return say.tooWide({ value: quoted(text), length, room });
}
