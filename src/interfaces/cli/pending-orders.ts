import { counted } from './layout.js';

/** A warning for totals that a day-end run has yet to complete. */
export function describePending(count: number): string | false {
  return (
    count > 0 &&
    `These figures leave out ${counted(count, 'pending order')}. See "fund-ledger groups --status pending".`
  );
}
