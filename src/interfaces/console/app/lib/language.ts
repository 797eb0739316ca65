type Language = 'en' | 'zh';

const STORAGE_KEY = 'fund-ledger.language';

let current: Language = (localStorage.getItem(STORAGE_KEY) ?? navigator.language).startsWith('zh')
  ? 'zh'
  : 'en';
document.documentElement.lang = t('en', 'zh-CN');

/** The two languages stand side by side where they are used, so that neither can be missing. */
export function t(english: string, chinese: string): string {
  return current === 'zh' ? chinese : english;
}

/** The page has to be drawn again afterwards. */
export function switchLanguage(): void {
  current = current === 'zh' ? 'en' : 'zh';
  localStorage.setItem(STORAGE_KEY, current);
  document.documentElement.lang = t('en', 'zh-CN');
}

export type Vocabulary<Code extends string = string> = Readonly<
  Record<Code, readonly [english: string, chinese: string]>
>;

/** A code that the vocabulary lacks is shown as it is. */
export function word(vocabulary: Vocabulary, code: string): string {
  const pair = Object.hasOwn(vocabulary, code) ? vocabulary[code] : undefined;
  return pair ? t(...pair) : code;
}
