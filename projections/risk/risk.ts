import type { Projection } from '../projection.js';
import { addAlertRows } from './alerts.js';
import { addAuditRows } from './audit.js';
import { groupRows } from './groups.js';
import {
  auditLog,
  riskAlert,
  riskAlertRule,
  riskCheck,
  riskConvertDetail,
  riskGroup,
  riskOrder,
} from './tables.js';
import { tradeIn } from './trade.js';

/** Groups and orders, alerts, and the audit log. */
export const risk: Projection = {
  name: 'risk',
  database: 'agent',
  checkpointTable: 'risk_checkpoint',
  tables: [riskConvertDetail, riskGroup, riskOrder, riskAlert, riskAlertRule, riskCheck, auditLog],
  rowsOf(decision) {
    if (decision.kind === 'restore') return [];
    const account = decision.kind === 'account' ? decision : undefined;
    const trade = account && tradeIn(account);
    const rows = trade ? groupRows(account, trade) : [];
    if (account) for (const event of account.events) addAlertRows(rows, account, event);
    addAuditRows(rows, decision, trade);
    return rows;
  },
};
