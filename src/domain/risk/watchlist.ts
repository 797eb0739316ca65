import type { Account } from '../account/account.js';
import { currentPolicy, type CatalogView, type Watchlist } from '../catalog/catalog.js';
import type { RuleHit } from '../kinds/alert/events.js';
import { follows, RULES_VERSION } from '../rules-version.js';
import { createNameMatcher, type NameMatch, type NameMatcher } from './names/matcher.js';
import { spellingsOf } from './names/spellings.js';

/** Indexing a list is the costly part, so it is done once for each state of the list. */
const matchers = new WeakMap<Watchlist, { terms: string; match: NameMatcher }>();

export function watchlistMatches(
  name: string,
  catalog: CatalogView,
  rulesVersion = RULES_VERSION,
): readonly NameMatch[] {
  const { watchlist } = catalog;
  const threshold = currentPolicy(catalog).RISK_AML_DEFAULT_THRESHOLD;
  if (typeof watchlist === 'function') return watchlist(name, threshold, rulesVersion);
  if (watchlist.size === 0) return [];
  const terms = `${threshold} ${rulesVersion}`;
  let matcher = matchers.get(watchlist);
  if (matcher?.terms !== terms) {
    const entries = [...watchlist.values()].filter(({ active }) => active);
    matcher = { terms, match: createNameMatcher(entries, threshold, rulesVersion) };
    matchers.set(watchlist, matcher);
  }
  return matcher.match(name);
}

export function unreportedMatches(
  account: Account,
  name: string,
  catalog: CatalogView,
  rulesVersion: number,
): RuleHit[] {
  return watchlistMatches(name, catalog, rulesVersion)
    .filter((match) => !isReported(account, name, match, rulesVersion))
    .map(({ entry_id, matched_name, similarity }) => ({
      rule: 'AML',
      observed: similarity,
      threshold: currentPolicy(catalog).RISK_AML_DEFAULT_THRESHOLD,
      entry_id,
      matched_name,
    }));
}

/** An alert is about two names. Whoever dismissed it has judged no other pair. */
export function isReported(
  { surveillance: { reportedMatches } }: Account,
  name: string,
  { entry_id, matched_name }: Pick<RuleHit, 'entry_id' | 'matched_name'>,
  rulesVersion: number,
): boolean {
  const ofEntry = reportedMatches.filter((reported) => reported.entry_id === entry_id);
  if (!follows(rulesVersion, 'newNamesAreReportedAgain')) return ofEntry.length > 0;
  return ofEntry.some(
    (reported) => isSameName(reported.customerName, name) && isSameName(reported.matched_name, matched_name),
  );
}

function isSameName(a = '', b = ''): boolean {
  return a === b || spellingsOf(a).written.includes(spellingsOf(b).written[0] ?? '');
}
