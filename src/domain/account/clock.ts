import { HOUR_MS, isoInstant } from '../dates.js';
import { LedgerError } from '../errors.js';
import type { Account } from './account.js';
import { say } from './wording.js';

/** Clocks that differ by more are not merely apart: one of them is wrong. */
const MAX_LEAD_MS = 24 * HOUR_MS;

/**
 * The time of an account's next decision. It never runs backward, so that no share leaves before it came. Only
 * a wrong time on a decision that dated no shares, such as a change of name, is left behind.
 */
export function accountTime({ decidedAt, portfolio: { dealtAt } }: Account, clock: number): number {
  return Math.max(clock, dealtAt, decidedAt - clock > MAX_LEAD_MS ? clock : decidedAt);
}

/** Either time may be the wrong one, and a trade's date decides its price and its fees. */
export function checkClock({ customerId, portfolio: { dealtAt } }: Account, clock: number): void {
  if (dealtAt - clock <= MAX_LEAD_MS) return;
  const [last, now] = [isoInstant(dealtAt), isoInstant(clock)];
  throw new LedgerError('CLOCK_BEHIND', say.clockBehind({ customer_id: customerId, last, now }));
}
