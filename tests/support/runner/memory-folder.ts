import { existsSync, statfsSync } from 'node:fs';
import { tempFolder } from '../temp-folder.js';

const IN_MEMORY = '/dev/shm';
const BYTES_NEEDED = 4 * 2 ** 30;

/** A folder in memory, where a sync costs nothing, if there is room. Files there survive `kill -9` as on a disk. */
export function memoryFolder() {
  if (!existsSync(IN_MEMORY)) return undefined;
  const { bavail, bsize } = statfsSync(IN_MEMORY);
  return bavail * bsize < BYTES_NEEDED ? undefined : tempFolder(IN_MEMORY);
}
