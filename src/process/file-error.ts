import { LedgerError } from '../domain/errors.js';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EEXIST: 'it exists already',
};

export function fileError(action: 'read' | 'write', path: string, cause: unknown): LedgerError {
  const { code = '', message } = cause as NodeJS.ErrnoException;
  return new LedgerError(
    'VALIDATION_FAILED',
    `Cannot ${action} ${path}: ${CAUSES[code] ?? message}.`,
    {},
    { cause },
  );
}
