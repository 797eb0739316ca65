import { open, type FileHandle } from 'node:fs/promises';

/** Resolves once what `use` wrote is on disk. A new file is for its owner alone. */
export async function durably<Value>(
  path: string,
  flags: string,
  use: (handle: FileHandle) => Promise<Value>,
): Promise<Value> {
  const handle = await open(path, flags, 0o600);
  try {
    const value = await use(handle);
    await handle.sync();
    return value;
  } finally {
    await handle.close();
  }
}
