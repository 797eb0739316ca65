import { appendFileSync, createReadStream, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Unzip, UnzipInflate, Zip, ZipDeflate } from 'fflate';
import { LedgerError, validationFailed } from '../../domain/errors.js';
import { Failure, reasonOf } from '../../messages/failure.js';
import { parseFileName } from './format/names.js';
import { say } from './wording.js';

/** What a zip can say without its 64-bit extension. It holds two million applications of any kind. */
export const MAX_ZIP_BYTES = 2 ** 32 - 1;
const MAX_ENTRIES = 1000;

/** Small, since a piece may grow a thousandfold. */
const PIECE_BYTES = 16 * 1024;
const END_MARK = Buffer.from('PK\x05\x06', 'latin1');
const MAX_END_BYTES = 22 + 0xffff;

/** Any fixed time, so that the same files give the same zip. */
const NO_TIME = new Date(2000, 0, 1);

export function tooLargeForZip(): LedgerError {
  return new LedgerError('TOO_LARGE', say.tooLargeForZip());
}

/** Unpacks the entries that are named as exchange files are, from any of its folders. */
export async function unzipInto(folder: string, path: string): Promise<void> {
  const names = new Set<string>();
  let [entries, bytes, tail] = [0, 0, Buffer.alloc(0)];
  const unzip = new Unzip((entry) => {
    if (++entries > MAX_ENTRIES) throw new Failure(say.tooManyEntries({ count: MAX_ENTRIES }));
    const name = entry.name.replace(/^.*[/\\]/s, '');
    const target = parseFileName(name) && join(folder, name);
    if (target && names.has(name)) throw new Failure(say.entryTwice({ name }));
    names.add(name);
    if (target) writeFileSync(target, '');
    // One that is not started would be kept in memory.
    entry.ondata = (error, data) => {
      if (error) throw error;
      if ((bytes += data.length) > MAX_ZIP_BYTES) throw tooLargeForZip();
      if (target) appendFileSync(target, data);
    };
    entry.start();
  });
  unzip.register(UnzipInflate);
  try {
    for await (const piece of createReadStream(path, {
      highWaterMark: PIECE_BYTES,
    }) as AsyncIterable<Buffer>) {
      unzip.push(piece);
      tail = Buffer.concat([tail, piece]).subarray(-MAX_END_BYTES);
    }
    unzip.push(new Uint8Array(), true);
    // A zip that ends between two entries would pass for one that has fewer.
    if (!tail.includes(END_MARK)) throw new Failure(say.zipCutShort());
  } catch (error) {
    if (error instanceof LedgerError || (error instanceof Error && 'syscall' in error)) throw error;
    throw validationFailed({ field: 'body', message: say.badZip({ cause: reasonOf(error) }) });
  }
}

export async function* zipOf(folder: string, names: readonly string[]): AsyncGenerator<Uint8Array> {
  const pieces: Uint8Array[] = [];
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    pieces.push(piece);
  });
  for (const name of names) {
    const entry = Object.assign(new ZipDeflate(name, { level: 1 }), { mtime: NO_TIME });
    zip.add(entry);
    for await (const piece of createReadStream(join(folder, name)) as AsyncIterable<Buffer>) {
      entry.push(piece);
      if (entry.size > MAX_ZIP_BYTES) throw tooLargeForZip();
      yield* pieces.splice(0);
    }
    entry.push(new Uint8Array(), true);
  }
  zip.end();
  yield* pieces;
}
