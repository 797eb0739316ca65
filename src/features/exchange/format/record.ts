import { isAscii } from 'node:buffer';
import type { LedgerError } from '../../../domain/errors.js';
import type { Message } from '../../../messages/message.js';
import { type FieldName, fieldOf, type Version } from './dictionary.js';
import type { PlacedField, Placement } from './layouts.js';
import { looksLikeUtf8 } from './lines.js';
import { fileProblem } from './problem.js';
import { decode, printable } from './text.js';
import { say } from './wording.js';

const SPACE = 0x20;
const ZERO = 0x30;
const NINE = 0x39;
const TILDE = 0x7e;

/** What the records of one file share. */
export interface RecordShape extends Placement {
  readonly file: string;
  readonly version: Version;
}

/** One line of a data file. It is checked whole when it is made, and a field becomes a string only when asked for. */
export class ExchangeRecord {
  constructor(
    private readonly shape: RecordShape,
    readonly bytes: Buffer,
    readonly line: number,
  ) {
    if (bytes.length !== shape.bytes) throw this.wrongLength();
    const ascii = isAscii(bytes);
    for (const field of shape.fields) {
      if (field.type === 'figure') this.checkFigure(field);
      else if (!ascii) this.checkText(field);
    }
  }

  /** The text without its padding. It is empty if the field is blank or the file lacks it. */
  text(name: FieldName): string {
    const field = this.shape.byName.get(name);
    if (field === undefined) return '';
    const plain = this.isPlain(field);
    return (
      plain ? this.bytes.toString('latin1', field.start, field.end) : printable(this.decoded(field))
    ).trim();
  }

  /** A decimal with all the field's places, such as `1234.50`. It is zero if the field is blank or the file lacks it. */
  figure(name: FieldName): string {
    const { decimals = 0 } = this.shape.byName.get(name) ?? fieldOf(this.shape.version, name) ?? {};
    const digits = this.text(name)
      .replace(/^0+/, '')
      .padStart(decimals + 1, '0');
    return decimals === 0 ? digits : `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
  }

  private problem(name: FieldName | undefined, message: Message): LedgerError {
    return fileProblem(this.shape.file, this.line, name, message);
  }

  private wrongLength(): LedgerError {
    const { length } = this.bytes;
    const cut = this.shape.fields.find((field) => field.end > length);
    const wording = looksLikeUtf8(this.bytes) ? say.seemsUtf8 : say.wrongLength;
    const message = wording({ length, expected: this.shape.bytes });
    return this.problem((cut ?? this.shape.fields.at(-1))?.name, message);
  }

  /** Blanks may stand for leading zeros. After a digit they would leave the figure's scale in doubt. */
  private checkFigure(field: PlacedField): void {
    const { bytes } = this;
    let at = field.start;
    while (at < field.end && bytes[at] === SPACE) at += 1;
    for (; at < field.end; at += 1) {
      const byte = bytes[at] ?? 0;
      if (byte >= ZERO && byte <= NINE) continue;

      // Its bytes are not shown: in a record that has slipped, they may be a certificate's number or an address.
      throw this.problem(field.name, say.notAFigure());
    }
  }

  private checkText(field: PlacedField): void {
    if (!this.isPlain(field) && this.decoded(field).includes('\ufffd'))
      throw this.problem(field.name, say.notText());
  }

  private isPlain({ start, end }: PlacedField): boolean {
    for (let at = start; at < end; at += 1) {
      const byte = this.bytes[at] ?? 0;
      if (byte < SPACE || byte > TILDE) return false;
    }
    return true;
  }

  private decoded({ start, end }: PlacedField): string {
    return decode(this.bytes.subarray(start, end));
  }
}
