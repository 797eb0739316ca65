import { productOf } from '../../domain/catalog/catalog.js';
import { accruesIncome } from '../../domain/catalog/income.js';
import type { IsoDate } from '../../domain/dates.js';
import type { Decision } from '../../domain/decision.js';
import { messageOf } from '../../domain/errors.js';
import type { AccountDecision } from '../../domain/kinds/registry.js';
import { accountStream, streamKind } from '../../domain/streams.js';
import { DETAILS, type Detail, type SavedPositions } from '../../domain/views/saved-positions.js';
import type { Abortable } from '../../process/abortable.js';
import type { Background } from '../background/background.js';
import type { Stores } from '../background/job.js';
import type { LedgerCore } from '../core.js';
import { inspectCustomer } from '../customers.js';
import { throwUnavailable } from '../errors.js';
import { readAccount } from '../history.js';
import { usableContents, withBookmarkFile, type Contents } from './bookmark-file.js';
import { bookmarking, type Wanted } from './bookmarking.js';
import { datesOf } from './maker.js';

/** A view reads about two of these beyond its own days, which takes some ten milliseconds. */
const SPACING = 1024;

/** A ledger that serves makes an account's bookmarks unasked after this many spacings, for many accounts at a time. */
const SPACINGS_PER_UPKEEP = 4;
const UPKEEP_AFTER_MS = 30_000;

/** What a reader of an account's past must know of its present. */
export interface Outline {
  readonly customerId: string;
  readonly name: string;
  /** Of its next event. */
  readonly revision: number;
  /** Its funds that accrue income. */
  readonly accruing: readonly string[];
}

/** The days that a reader must see decision by decision: those after `after`, up to and including `through`. */
interface Days {
  readonly after: IsoDate;
  readonly through: IsoDate;
}

interface Excerpt {
  /** The positions before the decisions. All that they are made of is dated on or before `after`. */
  readonly saved: SavedPositions | undefined;
  /** All that follows these is dated later than `through`. */
  readonly decisions: AsyncIterable<AccountDecision>;
}

/** Where in an account's stream a reader can start, and the positions before that. */
interface Start extends Pick<Excerpt, 'saved'> {
  readonly contents: Contents;
  readonly revision: number;
}

/** Spares a question about some days of a long account the years before and after them. */
export interface Bookmarks {
  outlineOf(customerId: string): Promise<Outline>;
  excerptOf(account: Outline, detail: Detail, days: Days, options: Abortable): Promise<Excerpt>;
  /** Takes each decision that this process stores. */
  notice(decision: Decision<unknown>): void;
  close(): void;
}

export function createBookmarks(
  stores: Stores,
  core: LedgerCore,
  background: Background,
  spacing = SPACING,
): Bookmarks {
  const { log, logger } = stores;
  const grown = new Set<string>();
  let upkeep: NodeJS.Timeout | undefined;
  let isClosed = false;

  const outlineOf: Bookmarks['outlineOf'] = (customerId) =>
    inspectCustomer(core, customerId, ({ customer, portfolio }, { catalog, revision }) => {
      const funds = Array.from(portfolio.positions.values(), ({ productId }) => productId);
      const accruing = funds.filter((id) => accruesIncome(productOf(catalog, id)));
      return { customerId, name: customer?.name ?? '', revision, accruing };
    });

  const wantedOf = ({ customerId, accruing }: Outline, detail: Detail): Wanted => [
    customerId,
    { detail, spacing, accruing },
  ];

  async function* decisionsOf(
    customerId: string,
    from: number,
    end: number,
    signal?: AbortSignal,
  ): Excerpt['decisions'] {
    if (from >= end) return;
    for await (const decision of readAccount(log, customerId, from)) {
      signal?.throwIfAborted();
      if (decision.revision >= end) return;
      yield decision;
    }
  }

  /** Bookmarks that have lost the positions at the start are removed, and so made again. */
  function startIn(wanted: Wanted, after: IsoDate): Promise<Start | undefined> {
    const [customerId, { detail }] = wanted;
    return withBookmarkFile(stores, async (file) => {
      const contents = await usableContents(file, log, ...wanted).catch(throwUnavailable);
      const bookmark = contents?.bookmarks.findLast(({ latest }) => latest <= after);
      const saved = bookmark && file.savedAt(bookmark);
      if (bookmark && !saved) return void file.remove(customerId, detail);
      return contents && { contents, saved, revision: (bookmark?.revision ?? -1) + 1 };
    });
  }

  /** Makes the bookmarks that are missing first. */
  async function startAfter(
    account: Outline,
    detail: Detail,
    after: IsoDate,
    signal?: AbortSignal,
  ): Promise<Start | undefined> {
    const wanted = wantedOf(account, detail);
    const found = await startIn(wanted, after);
    const last = found?.contents.bookmarks.at(-1);
    if (last && account.revision <= last.nextAt) return found;
    const events = account.revision - (last?.revision ?? 0);
    await background.run(bookmarking, stores, [wanted], { events, signal });
    return startIn(wanted, after);
  }

  /** The revision from which nothing is dated on or before a day. A backdated decision may come at any time. */
  async function endOf(
    { customerId, revision }: Outline,
    { bookmarks }: Contents,
    day: IsoDate,
    signal?: AbortSignal,
  ): Promise<number> {
    const needed = bookmarks.findLast(({ earliest }) => earliest <= day);
    const last = bookmarks.at(-1);
    if (!last || needed === last) return revision;
    for await (const decision of decisionsOf(customerId, last.revision + 1, revision, signal))
      if (datesOf(decision).some((date) => date <= day)) return revision;
    return (needed?.revision ?? -1) + 1;
  }

  async function keepUp(): Promise<void> {
    const accounts: Outline[] = [];
    for (const customerId of grown) {
      grown.delete(customerId);
      if (!log.damage?.has(accountStream(customerId))) accounts.push(await outlineOf(customerId));
    }
    const wanted = accounts.flatMap((account) => DETAILS.map((detail) => wantedOf(account, detail)));
    await background.run(bookmarking, stores, wanted, { events: Infinity });
  }

  function keepUpLater(): void {
    upkeep ??= setTimeout(() => {
      void keepUp()
        .catch((error: unknown) => isClosed || logger.warn({ error: messageOf(error) }, 'bookmarks failed'))
        .then(() => {
          upkeep = undefined;
          if (grown.size > 0 && !isClosed) keepUpLater();
        });
    }, UPKEEP_AFTER_MS).unref();
  }

  return {
    outlineOf,
    async excerptOf(account, detail, { after, through }, { signal }) {
      const { customerId, revision } = account;
      // The account's load, which came before, is shared with other callers and is never cut short.
      signal?.throwIfAborted();
      const start = revision > 2 * spacing ? await startAfter(account, detail, after, signal) : undefined;
      const end = start ? await endOf(account, start.contents, through, signal) : revision;
      return { saved: start?.saved, decisions: decisionsOf(customerId, start?.revision ?? 0, end, signal) };
    },
    notice({ stream, subject, revision, events }) {
      const step = SPACINGS_PER_UPKEEP * spacing;
      const isAtStep = (revision % step) + events.length >= step;
      if (!isAtStep || !background.isApart || streamKind(stream) !== 'account') return;
      grown.add(subject);
      keepUpLater();
    },
    close() {
      isClosed = true;
      clearTimeout(upkeep);
    },
  };
}
