import { isAscii } from 'node:buffer';
import { chardet } from 'jschardet';
import { validationFailed, type LedgerError } from '../../../domain/errors.js';
import type { Message } from '../../../messages/message.js';
import { fileProblem, quoted } from './problems.js';
import { say } from './wording.js';

const CHUNK_BYTES = 64 * 1024;

/**
 * The detector's verdicts that are taken, with TextDecoder's names for them. A few names are too little to tell
 * the other encodings apart, such as Windows-1252 from Windows-1250.
 */
const TRUSTED: Partial<Record<string, string>> = {
  ascii: 'utf-8',
  'utf-8': 'utf-8',
  'utf-8-sig': 'utf-8',
  'utf-16': 'utf-16le',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  gb18030: 'gb18030',
};

/** A file's text, a piece at a time, as often as it is asked for. */
export type Text = () => Generator<string>;

export function textOf(bytes: Uint8Array, encoding = detectEncoding(bytes)): Text {
  return function* () {
    const decoder = decoderFor(encoding);
    try {
      // Some versions of Node.js read Windows-1252 as Latin-1 unless it is streamed.
      for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
        yield decoder.decode(bytes.subarray(start, start + CHUNK_BYTES), { stream: true });
      }
      yield decoder.decode();
    } catch {
      throw encodingProblem(say.notThatEncoding({ encoding: decoder.encoding }));
    }
  };
}

function detectEncoding(bytes: Uint8Array): string {
  // Judging a whole large file would stall a server for a second, and its ASCII start tells nothing.
  let start = 0;
  while (start + CHUNK_BYTES < bytes.length && isAscii(bytes.subarray(start, start + CHUNK_BYTES)))
    start += CHUNK_BYTES;
  const firstSign = bytes.subarray(start, start + CHUNK_BYTES).findIndex((byte) => byte > 0x7f);
  // The start is even, so that UTF-16 stays in step.
  const { encoding } = chardet.detect(bytes.subarray(start + (Math.max(firstSign, 0) & ~1)));
  if (encoding === null) throw encodingProblem(say.notText());
  const trusted = TRUSTED[encoding.toLowerCase()];
  if (!trusted) throw encodingProblem(say.uncertainEncoding({ encoding }));
  // The detector has one name for both byte order marks.
  return encoding === 'UTF-16' && bytes[0] === 0xfe ? 'utf-16be' : trusted;
}

function encodingProblem(message: Message): LedgerError {
  return fileProblem(message, { needs_encoding: true });
}

function decoderFor(encoding: string): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    const message = say.unknownEncoding({ encoding: quoted(encoding) });
    throw validationFailed({ field: 'encoding', message });
  }
}
