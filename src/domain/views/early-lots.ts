import type { Posting } from '../account/postings.js';
import { dateOf } from '../dates.js';
import type { Decision } from '../decision.js';
import { postingsOf, type AccountDecision } from '../kinds/registry.js';

/** Whether it loads an opening lot ahead of the lot's date. No other lot can be used before it counts. */
function isEarly({ kind, date }: Posting, { at }: Decision<unknown>): boolean {
  return kind === 'opening' && date > dateOf(Date.parse(at));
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
      if (isEarly(posting, decision)) {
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
