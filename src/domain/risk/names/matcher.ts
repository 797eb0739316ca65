import { distance } from 'fastest-levenshtein';
import type { WatchlistEntry } from '../../catalog/events.js';
import { Decimal, fixed4, round } from '../../decimal.js';

export interface NameMatch {
  readonly entry_id: string;
  /** The entry's name or alias that came closest. */
  readonly matched_name: string;
  /** 1 − edit distance / longer length, to 4 places. */
  readonly similarity: string;
}

/** The entries that a name is at least `threshold` similar to, in the order of their ids. */
export type NameMatcher = (name: string) => readonly NameMatch[];

export function createNameMatcher(entries: readonly WatchlistEntry[], threshold: string): NameMatcher {
  const plain = (name: string): string => name.normalize('NFKC').toLowerCase().replace(/\s/g, '');
  return (name) =>
    entries.flatMap(({ entry_id, name: listed, aliases }) =>
      [listed, ...aliases]
        .map((matched_name) => {
          const [a, b] = [plain(name), plain(matched_name)];
          const longer = Math.max(a.length, b.length);
          return { matched_name, score: Decimal.div(longer - distance(a, b), longer) };
        })
        .filter(({ score }) => score.gte(threshold))
        .slice(0, 1)
        .map(({ matched_name, score }) => ({ entry_id, matched_name, similarity: fixed4(round(score, 4)) })),
    );
}
