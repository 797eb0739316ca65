// The names that have been loaded so far, by id.

export const FUND_NAMES = new Map<string, string>();
export const DISTRIBUTOR_NAMES = new Map<string, string>();

/** A name with its id, for use in a sentence, a title or a choice. */
export function withId(name: string | undefined, id: string): string {
  return name ? `${name} · ${id}` : id;
}
