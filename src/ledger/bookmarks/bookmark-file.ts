import { hash } from 'node:crypto';
import { messageOf } from '../../domain/errors.js';
import { accountStream } from '../../domain/streams.js';
import type { Detail, SavedPositions } from '../../domain/views/saved-positions.js';
import { recordedHash } from '../../stores/log/envelope.js';
import type { EventLog } from '../../stores/log/event-log.js';
import { SnapshotFile } from '../../stores/snapshots/snapshot-file.js';
import type { Stores } from '../background/job.js';
import { decode, encode } from '../snapshots/codec.js';
import { snapshotFileOf } from '../snapshots/open-snapshots.js';
import { FORMAT } from '../snapshots/shape.js';
import type { Bookmark, BookmarkTerms } from './maker.js';

/** A bookmark, with where its positions are and their checksum. */
export type StoredBookmark = Bookmark & { readonly page: number; readonly checksum: string };

/** One account's bookmarks at one level of detail. */
export interface Contents extends BookmarkTerms {
  readonly customerId: string;
  /** Every fund that the account has had up to its last bookmark. */
  readonly funds: readonly string[];
  /** Of the event before the last bookmark. Through the chain, it vouches for all the events before. */
  readonly hash: string;
  readonly bookmarks: readonly StoredBookmark[];
}

export interface NewBookmark {
  readonly bookmark: Bookmark;
  readonly saved: SavedPositions;
  readonly hash: string;
}

/** Bookmarks are kept as snapshots are, in a file of their own. What fails its checksum counts as missing. */
export class BookmarkFile {
  readonly #file: SnapshotFile;

  constructor({ settings, logger }: Pick<Stores, 'settings' | 'logger'>) {
    const file = snapshotFileOf(settings, 'bookmarks');
    this.#file = new SnapshotFile(file, (error) =>
      logger.warn({ file, error: messageOf(error) }, 'bookmarks failed'),
    );
  }

  contentsOf(customerId: string, detail: Detail): Contents | undefined {
    const key = keyOf(customerId, detail);
    const stored = this.#file.snapshotOf(key);
    return stored?.checksum === checksumOf(key + stored?.body)
      ? (JSON.parse(stored.body) as Contents)
      : undefined;
  }

  savedAt({ page, checksum }: StoredBookmark): SavedPositions | undefined {
    const text = this.#file.page(page);
    return text !== undefined && checksumOf(text) === checksum ? (decode(text) as SavedPositions) : undefined;
  }

  /** Puts bookmarks after the `earlier` ones, or in place of all. Gives nothing if that failed, or another writer was first. */
  add(
    customerId: string,
    terms: BookmarkTerms,
    earlier: Contents | undefined,
    added: readonly NewBookmark[],
  ): Contents | undefined {
    const key = keyOf(customerId, terms.detail);
    const last = added.at(-1);
    if (!last) return earlier;
    const expected = earlier
      ? checksumOf(key + JSON.stringify(earlier))
      : this.#file.snapshotOf(key)?.checksum;
    let contents: Contents | undefined;
    const outcome = this.#file.replace(key, expected, (pages) => {
      if (!earlier) pages.removeAll();
      const stored = added.map(({ bookmark, saved }) => {
        const text = encode(saved);
        return { ...bookmark, page: pages.add(text), checksum: checksumOf(text) };
      });
      const funds = last.saved.tallies.map(({ productId }) => productId);
      contents = {
        ...terms,
        customerId,
        funds,
        hash: last.hash,
        bookmarks: [...(earlier?.bookmarks ?? []), ...stored],
      };
      const body = JSON.stringify(contents);
      return { body, checksum: checksumOf(key + body) };
    });
    return outcome === 'saved' ? contents : undefined;
  }

  remove(customerId: string, detail: Detail): void {
    const key = keyOf(customerId, detail);
    this.#file.replace(key, this.#file.snapshotOf(key)?.checksum, (pages) => void pages.removeAll());
  }

  close(): void {
    this.#file.close();
  }
}

export async function withBookmarkFile<Value>(
  stores: Pick<Stores, 'settings' | 'logger'>,
  use: (file: BookmarkFile) => Promise<Value>,
): Promise<Value> {
  const file = new BookmarkFile(stores);
  return use(file).finally(() => file.close());
}

/** The account's bookmarks, if they were made on these terms and of the events that the log has now. */
export async function usableContents(
  file: BookmarkFile,
  log: EventLog,
  customerId: string,
  { detail, spacing, accruing }: BookmarkTerms,
): Promise<Contents | undefined> {
  const contents = file.contentsOf(customerId, detail);
  const last = contents?.bookmarks.at(-1);
  if (!last || contents?.spacing !== spacing) return undefined;
  if (contents.funds.some((id) => accruing.includes(id) !== contents.accruing.includes(id))) return undefined;
  const [event] = await log.readStream(accountStream(customerId), last.revision, 1);
  return event && recordedHash(event) === contents.hash ? contents : undefined;
}

function keyOf(customerId: string, detail: Detail): string {
  return `${customerId} ${detail}`;
}

function checksumOf(text: string): string {
  return hash('sha256', FORMAT + text, 'base64url').slice(0, 16);
}
