import { term } from '../../domain/wording.js';
import { RESTORE_UNFINISHED } from '../../ledger/write-path/catalog-follower.js';
import { describeSkew } from '../../ledger/clock-watch.js';
import { isMessage, type Message } from '../../messages/message.js';
import type { Status } from './status-schema.js';
import { say } from './wording.js';

export type Findings = Omit<Status, 'ok' | 'problems' | 'problems_i18n'>;

const MAX_LISTED = 10;

/** One line for each thing that needs an operator. A store that is down speaks for its projections. */
export function problemsOf(found: Findings): Message[] {
  const { log, tables, redis } = found.stores;
  const stopped = log.up && tables.up ? found.projections.filter(({ error }) => error !== null) : [];
  const lines = [
    !log.up && say.logDown({ cause: log.error_i18n }),
    !tables.up && say.tablesDown({ cause: tables.error_i18n }),
    redis?.up === false && say.redisDown(),
    found.restore_unfinished && RESTORE_UNFINISHED,
    ...stopped.map(({ name, error_i18n }) => say.projectionStopped({ name, cause: error_i18n })),
    ...found.projections.map(
      ({ name, lost_rows_i18n: loss }) => loss && say.tablesIncomplete({ name, loss }),
    ),
    ...found.damaged_streams
      .slice(0, MAX_LISTED)
      .map(({ stream, revision, problem_i18n: problem }) => say.streamStopped({ stream, revision, problem })),
    found.damaged_streams.length > MAX_LISTED && say.streamsStopped({ count: found.damaged_streams.length }),
    found.failed_risk_checks && say.failedChecks({ count: found.failed_risk_checks }),
    found.overdue_orders && say.overdueOrders({ count: found.overdue_orders }),
    ...found.stuck_transfers.map(
      ({ group_id, qty, product_id, to_customer_id, debited_at, client_request_id }) =>
        say.stuckTransfer({
          group_id,
          since: debited_at,
          customer_id: to_customer_id,
          qty,
          product_id,
          key: client_request_id,
        }),
    ),
    ...found.overdue_actions.slice(0, MAX_LISTED).map(overdueAction),
    found.overdue_actions.length > MAX_LISTED && say.actionsOverdue({ count: found.overdue_actions.length }),
    found.webhook?.error && say.webhooksWaiting({ cause: found.webhook.error_i18n }),
    found.clock_skew_seconds && describeSkew(found.clock_skew_seconds),
    found.policy_mismatch.length > 0 && say.policyMismatch({ names: found.policy_mismatch }),
  ];
  return lines.filter(isMessage);
}

function overdueAction({ product_id, kind, ex_date, status }: Status['overdue_actions'][number]): Message {
  const overdue = status === 'declared' ? say.actionNotRun : say.actionUnfinished;
  return overdue({ kind: term[kind](), product_id, date: ex_date });
}
