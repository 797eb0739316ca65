import type { SignOff } from './schemas.js';

/** Whether a step is signed off, and is not owed again. */
export function stands(signOff: SignOff): boolean {
  return signOff !== null && !signOff.is_outdated;
}
