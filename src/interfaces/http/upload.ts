import type { IncomingMessage } from 'node:http';
import { LedgerError, validationFailed } from '../../domain/errors.js';
import { MAX_JSON_BYTES } from '../../features/imports/sheet/limits.js';
import type { SheetContent } from '../../features/imports/sheet/open-table.js';
import { isJson, readBody } from './request.js';
import { say } from './wording.js';

/** A file is held in memory whole, so this bounds the process. */
const MAX_FILES_AT_ONCE = 4;
let running = 0;

/** Gives `work` the file that is the request's body. The reader refuses what is neither bytes nor rows. */
export function withUpload<Value>(
  request: IncomingMessage,
  maxBytes: number,
  work: (content: SheetContent) => Promise<Value>,
): Promise<Value> {
  return asUpload(request, async () =>
    work((await readBody(request, isJson(request) ? MAX_JSON_BYTES : maxBytes)) as SheetContent),
  );
}

/** Runs `work`, which reads the body itself, as one of the few uploads that may run at once. */
export async function asUpload<Value>(request: IncomingMessage, work: () => Promise<Value>): Promise<Value> {
  if (running >= MAX_FILES_AT_ONCE) {
    throw new LedgerError('BUSY', say.filesRunning({ count: MAX_FILES_AT_ONCE }));
  }
  if (/^multipart\//i.test(request.headers['content-type'] ?? '')) {
    throw validationFailed({ field: 'Content-Type', message: say.notForm() });
  }
  running++;
  try {
    return await work();
  } finally {
    running--;
  }
}
