import { LRUCache } from 'lru-cache';
import type { WatchlistEntry } from '../../catalog/events.js';
import { decimal, Decimal, rateText, round } from '../../decimal.js';
import { follows, RULES_VERSION } from '../../rules-version.js';
import { compareText } from '../../sorted.js';
import { MILLION, SimilarityIndex, type Similar } from './similarity-index.js';
import { spellingsInBothScripts, spellingsOf, type Spellings } from './spellings.js';

export interface NameMatch {
  readonly entry_id: string;
  /** The entry's name or alias that came closest. */
  readonly matched_name: string;
  /** 1 − edit distance / longer length, to 4 places. */
  readonly similarity: string;
}

/** The entries that a name is at least `threshold` similar to, in the order of their ids. */
export type NameMatcher = (name: string) => readonly NameMatch[];

type ListedName = Omit<NameMatch, 'similarity'>;

/** Every trade screens its customer's name, and nearly always one seen before. */
const MEMOIZED_NAMES = 100_000;

const NO_MATCHES: readonly NameMatch[] = [];

/** Chinese meets Latin through pinyin. Two Chinese names meet as written, so that homophones do not match. */
export function createNameMatcher(
  entries: readonly WatchlistEntry[],
  threshold: string,
  rulesVersion = RULES_VERSION,
): NameMatcher {
  const spell = follows(rulesVersion, 'traditionalMeetsSimplified') ? spellingsInBothScripts : spellingsOf;
  const listed = entries.flatMap(({ entry_id, name, aliases }) =>
    [name, ...aliases].map((matched_name) => ({
      name: { entry_id, matched_name },
      spellings: spell(matched_name),
    })),
  );
  const indexOf = (textsOf: (spellings: Spellings) => readonly string[]): SimilarityIndex<ListedName> => {
    const index = new SimilarityIndex<ListedName>(decimal(threshold).times(MILLION).toNumber());
    for (const { name, spellings } of listed) for (const text of textsOf(spellings)) index.add(text, name);
    return index;
  };
  const asWritten = indexOf(({ written }) => written);
  const hasLatinNames = listed.some(({ spellings }) => !spellings.isChinese);
  let asPinyin: SimilarityIndex<ListedName> | undefined;

  function search(name: string): Similar<ListedName>[] {
    const { written, isChinese, romanised } = spell(name);
    if (isChinese)
      return [...written, ...(hasLatinNames ? romanised() : [])].flatMap((text) => asWritten.search(text));
    const pinyin = (asPinyin ??= indexOf((spellings) => spellings.romanised()));
    return written.flatMap((text) => [...asWritten.search(text), ...pinyin.search(text)]);
  }

  const cached = new LRUCache<string, readonly NameMatch[]>({
    // Bounded by size, since `max` would allocate for every entry at once.
    maxSize: MEMOIZED_NAMES,
    sizeCalculation: () => 1,
    memoMethod: (name) => closestOfEachEntry(search(name)),
  });
  return (name) => cached.memo(name);
}

function closestOfEachEntry(found: Similar<ListedName>[]): readonly NameMatch[] {
  if (found.length === 0) return NO_MATCHES;
  return found
    .sort(
      (a, b) =>
        compareText(a.value.entry_id, b.value.entry_id) ||
        b.same * a.longer - a.same * b.longer ||
        compareText(a.value.matched_name, b.value.matched_name),
    )
    .filter(({ value }, index) => value.entry_id !== found[index - 1]?.value.entry_id)
    .map(({ value, same, longer }) => ({
      ...value,
      similarity: rateText(round(Decimal.div(same, longer), 4)),
    }));
}
