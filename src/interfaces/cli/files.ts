import { readFile, stat } from 'node:fs/promises';
import { LedgerError } from '../../domain/errors.js';
import { MAX_FILE_BYTES, MIB, tooLarge } from '../../features/imports/sheet/limits.js';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EEXIST: 'it exists already',
};

/** A whole input file, refused before it is read if it is too large. */
export async function readInput(path: string): Promise<Buffer> {
  const failed = (error: unknown): Promise<never> => Promise.reject(fileError('read', path, error));
  const { size } = await stat(path).catch(failed);
  if (size > MAX_FILE_BYTES) throw tooLarge(`${path} is larger than ${MAX_FILE_BYTES / MIB} MiB`);
  return readFile(path).catch(failed);
}

export function fileError(action: 'read' | 'write', path: string, cause: unknown): LedgerError {
  const { code = '', message } = cause as NodeJS.ErrnoException;
  return new LedgerError(
    'VALIDATION_FAILED',
    `Cannot ${action} ${path}: ${CAUSES[code] ?? message}.`,
    {},
    { cause },
  );
}
