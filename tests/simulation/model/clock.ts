import { dayAt, HOUR } from './calendar.js';
import type { Account } from './state.js';

const DAY = 24 * HOUR;

/** The time that an account goes by. It forgets only a decision that dealt nothing and is over a day ahead. */
export function timeFor({ decidedAt, dealtAt }: Account, clock: number) {
  return Math.max(clock, dealtAt, ...(decidedAt <= clock + DAY ? [decidedAt] : []));
}

/** A node with such a clock takes no new trade for the account. */
export const isBehind = ({ dealtAt }: Account, clock: number) => clock + DAY < dealtAt;

export const seenAt = (account: Account, now: number): Account => ({ ...account, today: dayAt(now) });
