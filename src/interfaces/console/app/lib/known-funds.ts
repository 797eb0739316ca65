/** The names of the funds that have been loaded so far, by id. */
export const FUND_NAMES = new Map<string, string>();

/** A fund's name with its id, for use in a sentence, a title or a choice. */
export function fundLabel(productId: string, name = FUND_NAMES.get(productId)): string {
  return name ? `${name} · ${productId}` : productId;
}
