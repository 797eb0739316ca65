import { readFile, stat } from 'node:fs/promises';
import { MAX_FILE_BYTES, MIB, tooLarge } from '../../features/imports/sheet/limits.js';
import { say } from '../../features/imports/sheet/wording.js';
import { fileError } from '../../process/file-error.js';

/** A whole input file, refused before it is read if it is too large. */
export async function readInput(path: string): Promise<Buffer> {
  const failed = (error: unknown): Promise<never> => Promise.reject(fileError('read', path, error));
  const { size } = await stat(path).catch(failed);
  if (size > MAX_FILE_BYTES) throw tooLarge(say.pathTooLarge({ path, mib: MAX_FILE_BYTES / MIB }));
  return readFile(path).catch(failed);
}
