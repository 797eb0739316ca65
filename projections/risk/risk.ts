import type { AccountDecision } from '../../src/domain/kinds/registry.js';
import type { Projection, TableRow } from '../projection.js';
import { FAILED_CHECKS, PENDING_ORDERS, PLACED_ORDERS, TRANSFERS_IN_TRANSIT } from '../tallies.js';
import { addAlertRows } from './alerts.js';
import { addAuditRows } from './audit.js';
import { addDueRows, CONFIRMATIONS_DUE, riskConfirmationDue } from './confirmations-due.js';
import { addCustomerRow } from './customers.js';
import { groupRows } from './groups.js';
import { addSignOffRows, riskCorrection, riskSignOff } from './sign-offs.js';
import {
  auditLog,
  riskAlert,
  riskAlertRule,
  riskCheck,
  riskConvertDetail,
  riskCustomerHistory,
  riskGroup,
  riskMovedConfirmation,
  riskOrder,
  riskTransfer,
} from './tables.js';
import { addTransferRow } from './transfers.js';

/** Groups, orders and transfers, alerts, and the audit log. */
export const risk: Projection = {
  name: 'risk',
  database: 'agent',
  checkpointTable: 'risk_checkpoint',
  tallyTable: 'risk_tally',
  tables: [
    riskConvertDetail,
    riskGroup,
    riskOrder,
    riskMovedConfirmation,
    riskTransfer,
    riskConfirmationDue,
    riskAlert,
    riskAlertRule,
    riskCheck,
    riskCustomerHistory,
    riskSignOff,
    riskCorrection,
    auditLog,
  ],
  tallies: [PENDING_ORDERS, PLACED_ORDERS, FAILED_CHECKS, TRANSFERS_IN_TRANSIT, CONFIRMATIONS_DUE],
  changes: [[auditLog, riskGroup, riskOrder, riskConvertDetail, riskCustomerHistory, riskCorrection]],
  rowsOf(decision) {
    if (decision.kind === 'restore') return [];
    const rows = decision.kind === 'account' ? accountRows(decision) : [];
    addSignOffRows(rows, decision);
    addAuditRows(rows, decision);
    return rows;
  },
};

function accountRows(decision: AccountDecision): TableRow[] {
  const rows = groupRows(decision);
  for (const event of decision.events) addAlertRows(rows, decision, event);
  addCustomerRow(rows, decision);
  addTransferRow(rows, decision);
  addDueRows(rows, decision);
  return rows;
}
