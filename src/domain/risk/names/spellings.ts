import { createRequire } from 'node:module';
import type * as PinyinPro from 'pinyin-pro';

const HAN = /\p{Script=Han}/u;

/** Spaces, and the marks that people put between the parts of a name. */
const SEPARATORS = /[\s\p{P}\p{Cf}]+/u;

/** More parts than this is a company or a sentence, which has no surname to move. */
const MAX_PARTS_TO_REORDER = 6;

const TWO_CHARACTER_SURNAME =
  /^(欧阳|歐陽|司马|司馬|上官|诸葛|諸葛|东方|東方|皇甫|尉迟|公孙|慕容|令狐|长孙|宇文|司徒|司空|夏侯|端木|南宫|独孤|轩辕|闻人|西门|呼延|申屠|濮阳|钟离|澹台|万俟)./u;

/** The ways in which one name can be written, without case, width, spacing or the order of its parts. */
export interface Spellings {
  readonly written: readonly string[];
  readonly isChinese: boolean;
  /** A Chinese name's pinyin. It is worked out only when asked for, since the dictionary is slow to load. */
  readonly romanised: () => readonly string[];
}

export function spellingsOf(name: string): Spellings {
  const words = name.normalize('NFKC').toLowerCase().split(SEPARATORS).filter(Boolean);
  const isChinese = HAN.test(name);
  const parts = isChinese ? chineseParts(words) : words;
  return { written: inEveryOrder(parts), isChinese, romanised: () => (isChinese ? pinyinOf(parts) : []) };
}

/** A name with traditional characters has the spellings of its simplified form too. */
export function spellingsInBothScripts(name: string): Spellings {
  const given = spellingsOf(name);
  const simplified = given.isChinese ? simplify(name) : name;
  if (simplified === name) return given;
  const other = spellingsOf(simplified);
  return {
    written: [...other.written, ...given.written],
    isChinese: true,
    romanised: () => [...other.romanised(), ...given.romanised()],
  };
}

const load = createRequire(import.meta.url);

type Convert = (text: string) => string;
/** The package's own types do not resolve under Node's rules for modules. */
type OpenCC = { Converter(locales: { from: string; to: string }): Convert };
let toSimplified: Convert | undefined;

/** One character at a time, so that its neighbours cannot change it. Hong Kong's table has the most variants. */
function simplify(name: string): string {
  const convert = (toSimplified ??= (load('opencc-js/t2cn') as OpenCC).Converter({ from: 'hk', to: 'cn' }));
  return Array.from(name.normalize('NFKC'), (character) => convert(character)).join('');
}

/** Surname and given name. A short name is cut after its surname, since spaces in it often only pad. */
function chineseParts(words: readonly string[]): readonly string[] {
  const joined = words.join('');
  const characters = [...joined];
  const hasSurnameLast = words.length === 2 && words[0]?.length === 2 && !TWO_CHARACTER_SURNAME.test(joined);
  if (characters.length > 4 || hasSurnameLast) return words;
  const surnameLength = TWO_CHARACTER_SURNAME.test(joined) ? 2 : 1;
  return [characters.slice(0, surnameLength).join(''), characters.slice(surnameLength).join('')];
}

/** Moving a surname, of however many words, from one end to the other is a rotation. */
function inEveryOrder(parts: readonly string[]): string[] {
  const starts = parts.length > MAX_PARTS_TO_REORDER ? [0] : [...parts.keys()];
  return [...new Set(starts.map((start) => [...parts.slice(start), ...parts.slice(0, start)].join('')))];
}

let pinyinPro: typeof PinyinPro | undefined;

function pinyinOf(parts: readonly string[]): string[] {
  const { pinyin } = (pinyinPro ??= load('pinyin-pro') as typeof PinyinPro);
  const syllables = parts.map((part, index) =>
    pinyin(part, { toneType: 'none', separator: '', surname: index === 0 ? 'head' : 'off' }),
  );
  if (!syllables.some((part) => part.includes('ü'))) return inEveryOrder(syllables);
  // 吕 is Lü in print, Lv on a keyboard, Lyu in a passport and Lu in older records.
  return ['ü', 'v', 'yu', 'u'].flatMap((u) => inEveryOrder(syllables.map((part) => part.replaceAll('ü', u))));
}
