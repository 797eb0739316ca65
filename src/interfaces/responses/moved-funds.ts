import type { ConfirmationReport } from '../../features/day-end/run-report.js';

/** A run lists every fund that it fixes. These are the ones whose totals are worth showing. */
export function movedFunds(funds: ConfirmationReport['funds']): ConfirmationReport['funds'] {
  return funds.filter((it) => [it.out_qty, it.in_qty, it.deferred_qty].some((qty) => qty !== '0.00'));
}
