import { hash, randomUUID } from 'node:crypto';
import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import { deserialize, serialize } from 'node:v8';
import type { Catalog } from '../../domain/catalog/catalog.js';
import type { StreamHead } from '../../stores/log/envelope.js';
import { version } from '../../process/package-info.js';

// Daily NAVs make the catalog's stream long, and every command starts by folding it. A snapshot spares most
// of that. It is disposable: whatever is wrong with it, the stream is folded from its start.

export interface CatalogSnapshot {
  readonly state: Catalog;
  readonly head: StreamHead;
}

const CHECKSUM_BYTES = 32;

/** Covers the package's version too, since another may fold the same events into another shape. */
function checksumOf(body: Buffer): Buffer {
  return hash('sha256', Buffer.concat([Buffer.from(version), body]), 'buffer');
}

export async function loadSnapshot(file: string): Promise<CatalogSnapshot | undefined> {
  try {
    const bytes = await readFile(file);
    const body = bytes.subarray(CHECKSUM_BYTES);
    return checksumOf(body).equals(bytes.subarray(0, CHECKSUM_BYTES))
      ? (deserialize(body) as CatalogSnapshot)
      : undefined;
  } catch {
    return undefined;
  }
}

export async function saveSnapshot(file: string, { state, head }: CatalogSnapshot): Promise<void> {
  const body = serialize({ state, head });
  const draft = `${file}.${randomUUID()}`;
  try {
    await writeFile(draft, [checksumOf(body), body], { mode: 0o600 });
    await rename(draft, file);
  } catch {
    await rm(draft, { force: true }).catch(() => undefined);
  }
}
