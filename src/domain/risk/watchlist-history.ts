import type { PastWatchlist } from '../catalog/catalog.js';
import type { WatchlistEntry } from '../catalog/events.js';
import { compareText } from '../sorted.js';
import { createNameMatcher, type NameMatcher } from './names/matcher.js';
import { spellingsOf } from './names/spellings.js';

/** An active entry, and the catalog revisions for which it stood so. */
interface Listing {
  readonly entry: WatchlistEntry;
  readonly hasLatinName: boolean;
  readonly from: number;
  until: number;
}

/**
 * Every state of the watch list, behind one index of all that was ever listed. An index for each state would
 * not fit in memory, and keeping only a few would build them again for every account.
 */
export class WatchlistHistory {
  readonly #listings: Listing[] = [];
  readonly #current = new Map<string, Listing>();
  readonly #matchers = new Map<string, NameMatcher>();
  #latinEntries = 0;

  add(entries: readonly WatchlistEntry[], revision: number): void {
    this.#matchers.clear();
    for (const entry of entries) {
      const before = this.#current.get(entry.entry_id);
      if (before) before.until = revision;
      if (before?.hasLatinName) this.#latinEntries--;
      this.#current.delete(entry.entry_id);
      if (!entry.active) continue;
      const hasLatinName = [entry.name, ...entry.aliases].some((name) => !spellingsOf(name).isChinese);
      const listing = { entry, hasLatinName, from: revision, until: Infinity };
      this.#listings.push(listing);
      this.#current.set(entry.entry_id, listing);
      if (hasLatinName) this.#latinEntries++;
    }
  }

  /** Ask before adding a later revision. */
  asOf(revision: number): PastWatchlist {
    if (this.#current.size === 0) return () => [];
    const withLatin = this.#latinEntries > 0;
    return (name, threshold, rulesVersion) =>
      this.#matcher(
        threshold,
        rulesVersion,
        withLatin,
      )(name)
        .flatMap((match) => {
          const { entry, from, until } = this.#listings[Number(match.entry_id)] as Listing;
          return from <= revision && revision < until ? [{ ...match, entry_id: entry.entry_id }] : [];
        })
        .sort((a, b) => compareText(a.entry_id, b.entry_id));
  }

  /**
   * Its ids are places in `#listings`. A Chinese name is also tried as pinyin only against a list that has a
   * Latin name, so the states that had none share an index without them.
   */
  #matcher(threshold: string, rulesVersion: number, withLatin: boolean): NameMatcher {
    const key = `${threshold} ${rulesVersion} ${withLatin}`;
    let matcher = this.#matchers.get(key);
    if (!matcher) {
      const entries = this.#listings.flatMap(({ entry, hasLatinName }, index) =>
        withLatin || !hasLatinName ? [{ ...entry, entry_id: String(index) }] : [],
      );
      this.#matchers.set(key, (matcher = createNameMatcher(entries, threshold, rulesVersion)));
    }
    return matcher;
  }
}
