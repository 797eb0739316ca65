import { isAscii } from 'node:buffer';
import { chardet } from 'jschardet';
import { validationFailed } from '../../../domain/errors.js';
import { fileProblem, quoted } from './problems.js';

const CHUNK_BYTES = 64 * 1024;
const CANDIDATES = ['utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'gb18030'];

/** A file's text, a piece at a time, as often as it is asked for. */
export type Text = () => Generator<string>;

export function textOf(bytes: Uint8Array, encoding = detectEncoding(bytes)): Text {
  return function* () {
    const decoder = decoderFor(encoding);
    try {
      for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
        const end = start + CHUNK_BYTES;
        yield decoder.decode(bytes.subarray(start, end), { stream: end < bytes.length });
      }
    } catch {
      throw fileProblem(
        `is not valid ${decoder.encoding} text. Name its encoding (--encoding), or save it as CSV UTF-8`,
      );
    }
  };
}

function detectEncoding(bytes: Uint8Array): string {
  // Judging a whole large file would stall a server for a second, and its ASCII start tells nothing.
  let start = 0;
  while (start + CHUNK_BYTES < bytes.length && isAscii(bytes.subarray(start, start + CHUNK_BYTES)))
    start += CHUNK_BYTES;
  const { encoding } = chardet.detect(bytes.subarray(start), {
    includeEncodings: CANDIDATES,
    noMatchEncoding: 'gb18030',
  });
  if (encoding === null) throw fileProblem('is neither text nor an xlsx workbook. Save it as CSV or xlsx');
  // The detector uses Python's names, and TextDecoder the web's.
  if (/^utf-16/i.test(encoding)) return /be$/i.test(encoding) || bytes[0] === 0xfe ? 'utf-16be' : 'utf-16le';
  return encoding.replace(/-sig$/i, '');
}

function decoderFor(encoding: string): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    const message = `${quoted(encoding)} is not known. Try utf-8, gb18030, utf-16le or big5`;
    throw validationFailed({ field: 'encoding', message });
  }
}
