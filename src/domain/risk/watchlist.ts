import type { Account } from '../account/account.js';
import type { RuleHit } from '../account/events.js';
import { currentPolicy, type Catalog } from '../catalog/catalog.js';
import { createNameMatcher, type NameMatch, type NameMatcher } from './names/matcher.js';
import { PastWatchlist } from './watchlist-history.js';

/** Indexing a list is the costly part, so it is done once for each state of the list. */
const matchers = new WeakMap<Catalog['watchlist'], { threshold: string; match: NameMatcher }>();

export function watchlistMatches(name: string, catalog: Catalog): readonly NameMatch[] {
  const { watchlist } = catalog;
  const threshold = currentPolicy(catalog).RISK_AML_DEFAULT_THRESHOLD;
  if (watchlist instanceof PastWatchlist) return watchlist.match(name, threshold);
  if (watchlist.size === 0) return [];
  let matcher = matchers.get(watchlist);
  if (matcher?.threshold !== threshold) {
    const entries = [...watchlist.values()].filter(({ active }) => active);
    matcher = { threshold, match: createNameMatcher(entries, threshold) };
    matchers.set(watchlist, matcher);
  }
  return matcher.match(name);
}

/** A customer is reported once for each entry. */
export function unreportedMatches(account: Account, name: string, catalog: Catalog): RuleHit[] {
  return watchlistMatches(name, catalog)
    .filter(({ entry_id }) => !account.reportedEntries.includes(entry_id))
    .map(({ entry_id, matched_name, similarity }) => ({
      rule: 'AML',
      observed: similarity,
      threshold: currentPolicy(catalog).RISK_AML_DEFAULT_THRESHOLD,
      entry_id,
      matched_name,
    }));
}
