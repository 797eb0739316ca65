import { recordedHash } from '../../stores/log/envelope.js';
import type { EventLog, StoredEvent } from '../../stores/log/event-log.js';
import { isLedgerError } from '../../domain/errors.js';
import { defineJob } from '../background/job.js';
import { readAccount } from '../history.js';
import { usableContents, withBookmarkFile, type BookmarkFile, type NewBookmark } from './bookmark-file.js';
import { BookmarkMaker, type BookmarkTerms } from './maker.js';

/** Work that is cut short loses no more than these. */
const BOOKMARKS_PER_SAVE = 32;

export type Wanted = readonly [customerId: string, terms: BookmarkTerms];

/** Brings some accounts' bookmarks up to date. A damaged account keeps those that it has. */
export const bookmarking = defineJob(import.meta.url, (stores, wanted: readonly Wanted[], { signal }) =>
  withBookmarkFile(stores, async (file) => {
    for (const each of wanted) {
      await extend(file, stores.log, each, signal).catch((error: unknown) => {
        if (!isLedgerError(error, 'STREAM_UNREADABLE')) throw error;
      });
    }
  }),
);

async function extend(
  file: BookmarkFile,
  log: EventLog,
  [customerId, terms]: Wanted,
  signal?: AbortSignal,
): Promise<void> {
  const found = await usableContents(file, log, customerId, terms);
  const bookmark = found?.bookmarks.at(-1);
  const saved = bookmark && file.savedAt(bookmark);
  const from = saved && { bookmark, saved };
  const maker = new BookmarkMaker(terms, from);
  const added: NewBookmark[] = [];
  let contents = from && found;
  for await (const decision of readAccount(log, customerId, from ? from.bookmark.revision + 1 : 0)) {
    signal?.throwIfAborted();
    const last = decision.stored.at(-1) as StoredEvent;
    const made = maker.add(decision, last.revision);
    if (!made || added.push({ ...made, hash: recordedHash(last) }) < BOOKMARKS_PER_SAVE) continue;
    contents = file.add(customerId, terms, contents, added.splice(0));
    if (!contents) return;
  }
  file.add(customerId, terms, contents, added);
}
