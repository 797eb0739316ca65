import { isAscii, isUtf8 } from 'node:buffer';
import type { LedgerError } from '../../../domain/errors.js';
import type { Message } from '../../../messages/message.js';
import { fileProblem, type Part } from './problem.js';
import { encode } from './text.js';
import { say } from './wording.js';

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** The longest record of a full layout has 2,313 bytes. */
const MAX_LINE_BYTES = 16_384;

const LF = 0x0a;
const CR = 0x0d;
const UTF8_BOM = Buffer.from([0xef, 0xbb, 0xbf]);
const GB18030_BOM = Buffer.from([0x84, 0x31, 0x95, 0x33]);

/** A file's lines as GB18030 bytes. No byte of a longer character is a CR or an LF, so nothing is decoded to find them. */
export class Lines {
  /** The number of the line that was last asked for. */
  number = 0;
  private readonly chunks: AsyncIterator<Uint8Array> | Iterator<Uint8Array>;
  private buffer: Buffer = Buffer.alloc(0);
  private start = 0;
  private markedAsUtf8 = false;

  constructor(
    bytes: Bytes,
    readonly file: string,
  ) {
    this.chunks = Symbol.asyncIterator in bytes ? bytes[Symbol.asyncIterator]() : bytes[Symbol.iterator]();
  }

  /** The next line without its ending, or nothing at the end of the file. */
  async next(): Promise<Buffer | undefined> {
    this.number += 1;
    for (;;) {
      const lineFeed = this.buffer.indexOf(LF, this.start);
      const end = lineFeed === -1 ? this.buffer.length : lineFeed;
      if (end - this.start > MAX_LINE_BYTES)
        throw this.problem(undefined, say.lineTooLong({ bytes: MAX_LINE_BYTES }));
      if (lineFeed !== -1) return this.takeUpTo(end);
      const chunk = await this.chunks.next();
      if (chunk.done) return this.start < end ? this.takeUpTo(end) : undefined;
      const rest = this.buffer.subarray(this.start);
      this.buffer = Buffer.concat([rest, chunk.value]);
      this.start = 0;
    }
  }

  problem(field: Part | undefined, message: Message): LedgerError {
    return fileProblem(this.file, this.number, field, message);
  }

  async close(): Promise<void> {
    await this.chunks.return?.();
  }

  private takeUpTo(end: number): Buffer {
    const line = this.buffer.subarray(this.start, this.buffer[end - 1] === CR ? end - 1 : end);
    this.start = end + 1;
    if (this.number === 1) return this.withoutBom(line);
    // An editor that saved the file as UTF-8 changed the widths, and this brings them back.
    return this.markedAsUtf8 && looksLikeUtf8(line) ? encode(line.toString()) : line;
  }

  private withoutBom(line: Buffer): Buffer {
    const bom = [UTF8_BOM, GB18030_BOM].find((mark) => mark.equals(line.subarray(0, mark.length)));
    this.markedAsUtf8 = bom === UTF8_BOM;
    return line.subarray(bom?.length);
  }
}

export function looksLikeUtf8(line: Buffer): boolean {
  return !isAscii(line) && isUtf8(line);
}
