import { RESTORE_UNFINISHED } from '../../ledger/write-path/catalog-follower.js';
import { describeSkew } from '../../ledger/clock-watch.js';
import type { Status } from './status-schema.js';

export type Findings = Omit<Status, 'ok' | 'problems'>;

const MAX_LISTED_STREAMS = 10;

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
    ...found.projections.map(
      ({ name, lost_rows }) => lost_rows && `The ${name} tables are incomplete: ${lost_rows}`,
    ),
    ...found.damaged_streams
      .slice(0, MAX_LISTED_STREAMS)
      .map(
        ({ stream, revision, problem }) =>
          `${stream} is stopped: its event ${revision} ${problem}. Run "fund-ledger verify". Once the log is mended, run "fund-ledger rebuild".`,
      ),
    found.damaged_streams.length > MAX_LISTED_STREAMS &&
      `${found.damaged_streams.length} streams are stopped in all.`,
    found.failed_risk_checks &&
      `Failed risk checks: ${found.failed_risk_checks}. Run "fund-ledger replay --failed --repair".`,
    found.overdue_orders &&
      `Overdue orders: ${found.overdue_orders}. Run "fund-ledger confirm" for their dates, or "fund-ledger expire".`,
    found.clock_skew_seconds && describeSkew(found.clock_skew_seconds),
    found.policy_mismatch.length > 0 &&
      `This process refuses to trade, since it differs from the recorded policy in ${found.policy_mismatch.join(', ')}. Unset that, or run "fund-ledger policy --apply".`,
  ];
  return lines.filter((line) => typeof line === 'string');
}
