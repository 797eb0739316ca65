import type { Credit, Debit } from '../account/events.js';

/** In the order of their events: out, in, then any forced redemption. */
export function legsOf(debits: readonly Debit[], credit: Credit | undefined): readonly (Debit | Credit)[] {
  return credit ? (debits as readonly (Debit | Credit)[]).toSpliced(1, 0, credit) : debits;
}

/** The legs that count wherever money is totalled: a conversion's money is counted once, as it leaves. */
export function amountView(
  debits: readonly Debit[],
  credit: Credit | undefined,
): readonly (Debit | Credit)[] {
  return debits.length === 0 && credit ? [credit] : debits;
}
