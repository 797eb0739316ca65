import type { AccountDecision } from '../../src/domain/kinds/registry.js';
import { idOfReceipt } from '../../src/domain/kinds/transfer/decide.js';
import { rowOf, type TableRow } from '../projection.js';
import { riskTransfer } from './tables.js';

/** Only the sender's stream writes the row, so that it can be repaired from one account. */
export function addTransferRow(rows: TableRow[], { groupId, at, events: [first] }: AccountDecision): void {
  if (first?.type !== 'SharesTransferredOut' && first?.type !== 'TransferArrived') return;
  const { request, date, cost_amount } = first.data;
  rows.push(
    rowOf(riskTransfer, {
      ...request,
      group_id: groupId,
      status: first.type === 'TransferArrived' ? 'completed' : 'in_transit',
      at,
      date,
      receipt_id: idOfReceipt(request),
      cost_amount,
    }),
  );
}
