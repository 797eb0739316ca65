import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { z } from 'zod';
import {
  isSame,
  METADATA_OF,
  readAllRequest,
  searchAllRequest,
  TOMBSTONE,
  type RecordedEvent,
} from './messages.js';
import type { ReadPage } from './reader.js';

/** A search sends nothing until it finds something. Keep-alive pings end it sooner if the server goes silent. */
const SEARCH_MS = 3_600_000;

/** The metadata that hides a stream's events. A soft delete sets `$tb`, "truncate before", to the largest revision. */
const LIMITS = ['$tb', '$maxCount', '$maxAge'] as const;

type Limit = (typeof LIMITS)[number];

/** A shorter stretch of the log is searched in a fraction of a second. */
const WORTH_SAVING_BYTES = 16 * 1024 * 1024;

const bookmarkSchema = z.object({
  id: z.string(),
  position: z.number(),
  prepare: z.number(),
  streams: z.array(z.string()),
});

/** The streams that a search found, up to and including one event of `$all`. */
type Bookmark = z.infer<typeof bookmarkSchema>;

/** The limits that a metadata event sets. The server ignores what is not JSON. */
export function limitsOf(record: RecordedEvent): Limit[] {
  try {
    const metadata = JSON.parse(record.data) as Record<Limit, unknown>;
    return LIMITS.filter((limit) => Number(metadata[limit]) > 0);
  } catch {
    return [];
  }
}

/**
 * Lists the ledger's streams that have a tombstone or a limit. A scavenge removes their events, but not those.
 * `file` spares the next process a search of the whole log. It may be missing, torn or unwritable.
 */
export function searchDeletions(
  read: ReadPage,
  ownName: (name: string) => string | undefined,
  file: string | undefined,
): (afresh?: boolean) => Promise<string[]> {
  let searching: Promise<unknown> = Promise.resolve();
  let bookmark: Bookmark | undefined;
  let savedAt = 0;

  async function load(): Promise<void> {
    if (bookmark || !file) return;
    bookmark = bookmarkSchema.parse(JSON.parse(await readFile(file, 'utf8')));
    savedAt = bookmark.position;
  }

  async function save(reached: Bookmark): Promise<void> {
    if (!file || Math.abs(reached.position - savedAt) < WORTH_SAVING_BYTES) return;
    await mkdir(dirname(file), { recursive: true, mode: 0o700 });
    await writeFile(file, JSON.stringify(reached), { mode: 0o600 });
    savedAt = reached.position;
  }

  /** A bookmark counts only while its event is there: the server may have been restored since. */
  async function isThere(known: Bookmark): Promise<boolean> {
    const page = await read(readAllRequest('FORWARDS', known, 1)).catch(() => undefined);
    return page?.records.some((found) => isSame(known, found)) ?? false;
  }

  async function search(afresh: boolean): Promise<string[]> {
    if (!afresh) await load().catch(() => {});
    const known = afresh ? undefined : bookmark;
    const [newest] = (await read(readAllRequest('BACKWARDS', undefined, 1))).records;
    if (!newest) return [];
    if (known && isSame(known, newest)) return known.streams;
    const earlier = known && (await isThere(known)) ? known : undefined;
    const streams = new Set(earlier?.streams);
    const request = searchAllRequest(earlier, ['$metadata', TOMBSTONE]);
    for (const record of (await read(request, SEARCH_MS)).records) {
      const isTombstone = record.type === TOMBSTONE;
      const start = isTombstone ? '' : METADATA_OF;
      const stream = record.stream.startsWith(start) && ownName(record.stream.slice(start.length));
      if (!stream) continue;
      if (isTombstone || limitsOf(record).length > 0) streams.add(stream);
      else streams.delete(stream);
    }
    bookmark = { id: newest.id, position: newest.position, prepare: newest.prepare, streams: [...streams] };
    await save(bookmark).catch(() => {});
    return [...streams];
  }

  return (afresh = false) => {
    const result = searching.then(() => search(afresh));
    searching = result.catch(() => {});
    return result;
  };
}
