import { RESTORE_UNFINISHED } from '../ledger/write-path/catalog-follower.js';
import type { Status } from './status-schema.js';

export type Findings = Omit<Status, 'ok' | 'problems'>;

/** One line for each thing that needs an operator. A store that is down speaks for its projections. */
export function problemsOf(found: Findings): string[] {
  const { log, tables, redis } = found.stores;
  const stopped = log.up && tables.up ? found.projections.filter(({ error }) => error !== null) : [];
  const lines = [
    !log.up && `Trading has stopped. ${log.error}`,
    !tables.up && `The tables are unreachable, and trading goes on without them: ${tables.error}`,
    redis?.up === false && 'Redis is unreachable, and trading goes on without it.',
    found.restore_unfinished && RESTORE_UNFINISHED,
    ...stopped.map(({ name, error }) => `The ${name} projection has stopped: ${error}`),
    found.failed_risk_checks &&
      `Failed risk checks: ${found.failed_risk_checks}. Run "fund-ledger replay --failed --repair".`,
    found.overdue_orders &&
      `Overdue orders: ${found.overdue_orders}. Run "fund-ledger confirm" for their dates, or "fund-ledger expire".`,
    found.policy_mismatch.length > 0 &&
      `This process refuses to trade, since it differs from the recorded policy in ${found.policy_mismatch.join(', ')}. Unset that, or run "fund-ledger policy --apply".`,
  ];
  return lines.filter((line) => typeof line === 'string');
}
