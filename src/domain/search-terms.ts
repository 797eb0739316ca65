/** A term is cut to this many characters in the table. A longer search is then checked against the name. */
const KEPT_LENGTH = 32;

/** A search may start at any Chinese character, and otherwise at the start of a word or a number. */
const PARTS = /\p{Script=Han}|\p{N}+|(?:(?!\p{Script=Han})[\p{L}\p{M}])+/gu;

function partsOf(text: string): string[] {
  return text.normalize('NFKC').toLowerCase().match(PARTS) ?? [];
}

/** Text without its case, width, spacing and punctuation. */
export function searchForm(text: string): string {
  return partsOf(text).join('');
}

/** A customer is found by the start of any of these: the id, and the name from each of its parts on. */
export function termsOf(customerId: string, name: string): string[] {
  const parts = partsOf(name);
  const terms = [searchForm(customerId), ...parts.map((_, start) => parts.slice(start).join(''))];
  return terms.filter((term) => term !== '');
}

export function keptPartOf(term: string): string {
  return term.length > KEPT_LENGTH ? [...term].slice(0, KEPT_LENGTH).join('') : term;
}
