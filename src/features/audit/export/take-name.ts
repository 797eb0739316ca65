import { randomUUID } from 'node:crypto';
import { readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

const READY = /^\.[0-9a-f]{8}\.ready$/;

/** Differs once the file is created, replaced, written to or removed. */
export function stateOf(name: string): string | undefined {
  const stats = statSync(name, { bigint: true, throwIfNoEntry: false });
  return stats && `${stats.ino} ${stats.size} ${stats.mtimeNs}`;
}

/**
 * Gives `file` the name, unless what has that name is no longer as `examined`. Otherwise `file` is gone.
 *
 * No system call compares and renames at once, and a lock would outlive a killed export. So each export marks
 * its file as ready, and removes every other such file before it compares. Of two that race, one then either has
 * no file to rename or sees the other's under the name.
 */
export function takeName(file: string, name: string, examined: string | undefined): boolean {
  const ready = `${name}.${randomUUID().slice(0, 8)}.ready`;
  renameSync(file, ready);
  try {
    for (const rival of rivalsOf(ready, name)) rmSync(rival, { force: true });
    if (stateOf(name) !== examined) return false;
    renameSync(ready, name);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return false;
    throw error;
  } finally {
    rmSync(ready, { force: true });
  }
}

function rivalsOf(ready: string, name: string): string[] {
  const start = basename(name);
  return readdirSync(dirname(name))
    .filter((entry) => entry.startsWith(start) && READY.test(entry.slice(start.length)))
    .filter((entry) => entry !== basename(ready))
    .map((entry) => join(dirname(name), entry));
}
