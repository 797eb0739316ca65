import type { Bookmark, BookmarkKeeper } from './bookmark.js';
import {
  dataOf,
  idOf,
  METADATA_OF,
  placeOf,
  readAllRequest,
  searchAllRequest,
  streamOf,
  TOMBSTONE,
  typeOf,
  type RecordedEvent,
} from './messages.js';
import type { ReadPage } from './reader.js';

/** A search sends nothing until it finds something. Keep-alive pings end it sooner if the server goes silent. */
const SEARCH_MS = 3_600_000;

/** The metadata that hides a stream's events. A soft delete sets `$tb`, "truncate before", to the largest revision. */
const LIMITS = ['$tb', '$maxCount', '$maxAge'] as const;

type Limit = (typeof LIMITS)[number];

/** The limits that a metadata event sets. The server ignores what is not JSON. */
export function limitsOf(record: RecordedEvent): Limit[] {
  try {
    const metadata = JSON.parse(dataOf(record)) as Record<Limit, unknown>;
    return LIMITS.filter((limit) => Number(metadata[limit]) > 0);
  } catch {
    return [];
  }
}

/** Lists the ledger's streams that have a tombstone or a limit. A scavenge removes their events, but not those. */
export function searchDeletions(
  read: ReadPage,
  ownName: (name: string) => string | undefined,
  bookmark: BookmarkKeeper,
): (afresh?: boolean) => Promise<string[]> {
  let searching: Promise<unknown> = Promise.resolve();

  /** A bookmark counts only while its event is there: the server may have been restored since. */
  async function isThere(known: Bookmark): Promise<boolean> {
    const page = await read(readAllRequest('FORWARDS', known, 1)).catch(() => undefined);
    return page?.records.some((found) => isAt(known, found)) ?? false;
  }

  async function search(afresh: boolean): Promise<string[]> {
    const known = afresh ? undefined : await bookmark.get();
    const [newest] = (await read(readAllRequest('BACKWARDS', undefined, 1))).records;
    if (!newest) return [];
    if (known && isAt(known, newest)) return known.streams;
    const earlier = known && (await isThere(known)) ? known : undefined;
    const streams = new Set(earlier?.streams);
    const request = searchAllRequest(earlier, ['$metadata', TOMBSTONE]);
    for (const record of (await read(request, SEARCH_MS)).records) {
      const name = streamOf(record);
      const isTombstone = typeOf(record) === TOMBSTONE;
      const stream = isTombstone
        ? ownName(name)
        : name.startsWith(METADATA_OF) && ownName(name.slice(METADATA_OF.length));
      if (!stream) continue;
      if (isTombstone || limitsOf(record).length > 0) streams.add(stream);
      else streams.delete(stream);
    }
    await bookmark.set({ id: idOf(newest), ...placeOf(newest), streams: [...streams] });
    return [...streams];
  }

  return (afresh = false) => {
    const result = searching.then(() => search(afresh));
    searching = result.catch(() => {});
    return result;
  };
}

function isAt({ id, position }: Bookmark, record: RecordedEvent): boolean {
  return idOf(record) === id && placeOf(record).position === position;
}
