import type { AccountDecision } from '../../src/domain/kinds/registry.js';
import { rowOf, type TableRow } from '../projection.js';
import { riskCustomerHistory } from './tables.js';

/** An event holds only the record that it leaves. What it replaced is the row before. */
export function addCustomerRow(rows: TableRow[], { subject, revision, events }: AccountDecision): void {
  const [first] = events;
  if (first?.type !== 'CustomerRegistered' && first?.type !== 'CustomerUpdated') return;
  rows.push(rowOf(riskCustomerHistory, { customer_id: subject, revision, ...first.data }));
}
