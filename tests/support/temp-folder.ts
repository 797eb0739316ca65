import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const folders: string[] = [];
process.once('exit', () => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** Removed when the test process ends. */
export function tempFolder(parent = tmpdir()) {
  const folder = mkdtempSync(join(parent, 'fund-ledger-'));
  folders.push(folder);
  return folder;
}
