import type { Alert, AlertHandling } from '../../src/domain/kinds/alert/events.js';
import type { AccountDecision, AccountEvent } from '../../src/domain/kinds/registry.js';
import { rowOf, type TableRow } from '../projection.js';
import { riskAlert, riskAlertRule, riskCheck } from './tables.js';

export function addAlertRows(
  rows: TableRow[],
  decision: AccountDecision,
  { type, data }: AccountEvent,
): void {
  switch (type) {
    case 'RiskAlertRaised':
      rows.push(...alertRows(decision, data));
      // Only the second run of a failed check stores a trade's alert apart from the trade.
      if (decision.events.length === 1 && data.group_id === decision.groupId) {
        rows.push(checkRow(decision, 'alerted'));
      }
      break;
    case 'RiskAlertHandled':
      rows.push(...alertRows(decision, data.alert, data));
      break;
    case 'RiskCheckFailed':
      rows.push(checkRow(decision, 'failed', data.error.toWellFormed()));
      break;
    case 'RiskCheckPassed':
      rows.push(checkRow(decision, 'passed'));
      break;
    default:
  }
}

function alertRows(decision: AccountDecision, alert: Alert, handling?: AlertHandling): TableRow[] {
  const { alert_id, date, raised_at } = alert;
  const status = handling?.decision ?? 'open';
  return [
    rowOf(riskAlert, {
      alert_id,
      customer_id: decision.subject,
      group_id: alert.group_id,
      date,
      raised_at,
      rules: JSON.stringify(alert.rules),
      legs: JSON.stringify(alert.legs),
      status,
      handled_by: handling ? decision.actor.toWellFormed() : null,
      handled_at: handling ? decision.at : null,
      note: handling?.note ?? null,
    }),
    ...alert.rules.map(({ rule }) => rowOf(riskAlertRule, { rule, date, raised_at, alert_id, status })),
  ];
}

function checkRow(
  decision: AccountDecision,
  status: 'failed' | 'passed' | 'alerted',
  error: string | null = null,
): TableRow {
  const { groupId, subject, at } = decision;
  return rowOf(riskCheck, { group_id: groupId, customer_id: subject, status, at, error });
}
