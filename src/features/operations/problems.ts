import { RESTORE_UNFINISHED } from '../../ledger/write-path/catalog-follower.js';
import { describeSkew } from '../../ledger/clock-watch.js';
import type { Status } from './status-schema.js';

export type Findings = Omit<Status, 'ok' | 'problems'>;

const MAX_LISTED = 10;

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
      .slice(0, MAX_LISTED)
      .map(
        ({ stream, revision, problem }) =>
          `${stream} is stopped: its event ${revision} ${problem}. Run "fund-ledger verify". Once the log is mended, run "fund-ledger rebuild".`,
      ),
    found.damaged_streams.length > MAX_LISTED &&
      `${found.damaged_streams.length} streams are stopped in all.`,
    found.failed_risk_checks &&
      `Failed risk checks: ${found.failed_risk_checks}. Run "fund-ledger replay --failed --repair".`,
    found.overdue_orders &&
      `Overdue orders: ${found.overdue_orders}. Run "fund-ledger confirm" for their dates, or "fund-ledger expire".`,
    ...found.stuck_transfers.map(
      ({ group_id, qty, product_id, to_customer_id, debited_at, client_request_id }) =>
        `Transfer ${group_id} has been in transit since ${debited_at}: ${to_customer_id} may still lack ${qty} shares of ${product_id}. Send it again with its key, ${client_request_id}, or start "fund-ledger serve", which finishes it.`,
    ),
    ...found.overdue_actions.slice(0, MAX_LISTED).map(overdueAction),
    found.overdue_actions.length > MAX_LISTED &&
      `${found.overdue_actions.length} dividends and splits are overdue in all.`,
    found.webhook?.error && `Webhooks are waiting, and none is lost: ${found.webhook.error}`,
    found.clock_skew_seconds && describeSkew(found.clock_skew_seconds),
    found.policy_mismatch.length > 0 &&
      `This process refuses to trade, since it differs from the recorded policy in ${found.policy_mismatch.join(', ')}. Unset that, or run "fund-ledger policy --apply".`,
  ];
  return lines.filter((line) => typeof line === 'string');
}

function overdueAction({ product_id, kind, ex_date, status }: Status['overdue_actions'][number]): string {
  const [action, confirm] = [
    `The ${kind} of ${product_id} that went ex on ${ex_date}`,
    `"fund-ledger confirm --date ${ex_date}"`,
  ];
  return status === 'declared'
    ? `${action} has not been run, and its holders cannot deal. Import that day's NAV and run ${confirm}, or withdraw it.`
    : `${action} has not reached every holding. Unless its run is under way, run ${confirm}, which lists those that wait.`;
}
