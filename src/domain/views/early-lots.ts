import type { Posting } from '../account/postings.js';
import { postingsOf, type AccountDecision } from '../kinds/registry.js';

/**
 * Whether it loads an opening lot that can be used before its date: one that is dated after its balance's day, or after
 * its `confirmed_at`. No other can, and holding them all back would take much memory.
 */
export function isEarly({ kind, date, lot, timing }: Posting): boolean {
  return kind === 'opening' && (date > (timing?.countsOn ?? date) || date !== lot?.confirmed_at);
}

/**
 * Gives `count` the postings of the decisions that it is shown, in order. An early opening lot counts from its first
 * use if that is before its date, so it is held back until `finish`.
 */
export class DatedPostings {
  readonly #early = new Map<string, Posting>();

  constructor(private readonly count: (posting: Posting) => void) {}

  add(decision: AccountDecision): void {
    for (const posting of postingsOf(decision)) {
      if (isEarly(posting)) {
        this.#early.set(lotKeyOf(posting), posting);
        continue;
      }
      // Nearly every trade in a log comes through here with nothing to look for.
      const early = this.#early.size > 0 ? this.#early.get(lotKeyOf(posting)) : undefined;
      if (early && posting.date < early.date)
        this.#early.set(lotKeyOf(early), { ...early, date: posting.date });
      this.count(posting);
    }
  }

  finish(): void {
    for (const posting of this.#early.values()) this.count(posting);
  }
}

function lotKeyOf({ customerId, productId, lot }: Posting): string {
  return `${customerId} ${productId} ${lot?.lot_id}`;
}
