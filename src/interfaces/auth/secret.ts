import { randomBytes, randomUUID } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { validationFailed } from '../../domain/errors.js';
import type { Settings } from '../../process/settings.js';
import { say } from './wording.js';

export const SECRET_ALGORITHM = 'HS256';

const SECRET_FILE = 'jwt-secret';
const MIN_SECRET_LENGTH = 32;

/** `JWT_SECRET`, or with the embedded log a random secret that is kept beside it. */
export function secretOf(settings: Settings): Uint8Array {
  if (settings.JWT_SECRET !== undefined) return Buffer.from(settings.JWT_SECRET);
  if (settings.EVENTSTORE_URL !== undefined) {
    throw validationFailed({ field: 'JWT_SECRET', message: say.secretNeeded() });
  }
  const file = join(settings.LEDGER_DATA_DIR, SECRET_FILE);
  if (!existsSync(file)) createSecret(settings.LEDGER_DATA_DIR, file);
  const secret = readFileSync(file, 'utf8').trim();
  if (secret.length >= MIN_SECRET_LENGTH) return Buffer.from(secret);
  throw validationFailed({ field: 'JWT_SECRET', message: say.secretDamaged({ file }) });
}

/** A link appears whole and never replaces a file, so processes that start together agree on one secret. */
function createSecret(folder: string, file: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const draft = `${file}.${randomUUID()}`;
  try {
    writeFileSync(draft, randomBytes(32).toString('base64url'), { mode: 0o600, flush: true });
    linkSync(draft, file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}
