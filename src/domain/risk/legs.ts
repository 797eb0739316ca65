import type { Credit, Debit } from '../account/events.js';
import { decimal, type Decimal } from '../decimal.js';
import type { Policy } from '../policy.js';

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

interface Thresholds {
  readonly large: Decimal;
  readonly small: Decimal;
  readonly probe: Decimal;
}

const parsed = new WeakMap<Policy, Thresholds>();

/** The amounts that every leg is compared with, parsed once for each policy. */
export function thresholdsOf(policy: Policy): Thresholds {
  let thresholds = parsed.get(policy);
  if (!thresholds) {
    thresholds = {
      large: decimal(policy.RISK_LARGE_AMOUNT),
      small: decimal(policy.RISK_SMALL_AMOUNT),
      probe: decimal(policy.RISK_PROBE_AMOUNT),
    };
    parsed.set(policy, thresholds);
  }
  return thresholds;
}
