import { isDeepStrictEqual } from 'node:util';
import type { AccountDecision } from '../../domain/kinds/registry.js';
import { DETAILS } from '../../domain/views/saved-positions.js';
import { recordedHash } from '../../stores/log/envelope.js';
import type { StoredEvent } from '../../stores/log/event-log.js';
import { decode, encode } from '../snapshots/codec.js';
import type { BookmarkFile, Contents } from './bookmark-file.js';
import { BookmarkMaker } from './maker.js';

/** Takes an account's decisions in order, each with its last event. Gives the revision of a bookmark that is wrong. */
export type BookmarkComparison = (decision: AccountDecision, last: StoredEvent) => number | undefined;

/** One for each list of bookmarks that the account has. They are made afresh, and compared with those that are stored. */
export function bookmarkComparisons(file: BookmarkFile, customerId: string): BookmarkComparison[] {
  return DETAILS.flatMap((detail) => file.contentsOf(customerId, detail) ?? []).map((contents) =>
    comparisonOf(file, contents),
  );
}

/** Bookmarks of another history, and positions that fail their checksum, are never used, and so are not wrong. */
function comparisonOf(file: BookmarkFile, contents: Contents): BookmarkComparison {
  const maker = new BookmarkMaker(contents);
  const end = contents.bookmarks.at(-1)?.revision ?? -1;
  let [count, wrongAt]: [number, number | undefined] = [0, undefined];
  return (decision, last) => {
    if (last.revision > end) return undefined;
    const made = maker.add(decision, last.revision);
    const stored = contents.bookmarks[count];
    if (made && stored) {
      const saved = file.savedAt(stored);
      const isRight =
        isDeepStrictEqual({ ...stored, ...made.bookmark }, stored) &&
        (!saved || isDeepStrictEqual(saved, decode(encode(made.saved))));
      if (!isRight) wrongAt ??= stored.revision;
      count++;
    }
    if (last.revision < end || recordedHash(last) !== contents.hash) return undefined;
    return wrongAt ?? contents.bookmarks[count]?.revision;
  };
}
