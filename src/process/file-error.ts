import { LedgerError } from '../domain/errors.js';
import { reasonOf } from '../messages/failure.js';
import type { Message } from '../messages/message.js';
import { say } from './wording.js';

const CAUSES: Readonly<Record<string, Message>> = {
  ENOENT: say.noSuchFile(),
  EISDIR: say.isFolder(),
  EACCES: say.denied(),
  EEXIST: say.exists(),
};

export function fileError(action: 'read' | 'write', path: string, cause: unknown): LedgerError {
  const { code = '' } = cause as NodeJS.ErrnoException;
  return new LedgerError(
    'VALIDATION_FAILED',
    (action === 'read' ? say.cannotRead : say.cannotWrite)({ path, cause: CAUSES[code] ?? reasonOf(cause) }),
    {},
    { cause },
  );
}
