import type { Posting, PostingKind } from '../../src/domain/account/postings.js';
import { moneyText, negated, sharesText, sum } from '../../src/domain/decimal.js';
import type { AccountDecision } from '../../src/domain/kinds/registry.js';
import { groupBy } from '../../src/domain/slices.js';
import { rowOf, type TableRow } from '../projection.js';
import { coreMovement } from './tables.js';

/** A trade has rows of its own, and an opening lot is a balance. */
export const MOVEMENT_KINDS = [
  'adjustment',
  'dividend',
  'income',
  'split',
  'transfer_in',
  'transfer_out',
  'reversal',
] as const satisfies readonly PostingKind[];

export function isMovement({ kind }: Posting): boolean {
  return (MOVEMENT_KINDS as readonly PostingKind[]).includes(kind);
}

/** One row for all that a decision did to a holding, however many lots it touched. */
export function movementRows(decision: AccountDecision, postings: readonly Posting[]): TableRow[] {
  const movements = groupBy(
    postings,
    ({ kind, productId, distributorId, date, payment }) =>
      `${kind} ${productId} ${distributorId} ${date} ${payment?.reverses}`,
  );
  return Array.from(movements.values(), (parts, index) => {
    const { date, kind, productId, distributorId, payment } = parts[0];
    const total = (figure: (part: Posting) => string | undefined): string =>
      moneyText(sum(parts.map((part) => figure(part) ?? '0')));
    return rowOf(coreMovement, {
      date,
      customer_id: decision.subject,
      revision: decision.revision,
      line: index + 1,
      group_id: decision.groupId,
      kind,
      product_id: productId,
      distributor_id: distributorId,
      qty: sharesText(sum(parts.map(({ qty }) => qty))),
      cost: costOf(decision, parts),
      cash: total((part) => part.payment?.cash),
      fee: total((part) => part.payment?.fee),
      fee_to_fund: total((part) => part.payment?.redemption?.fee_to_fund),
      reverses: payment?.reverses ?? null,
    });
  });
}

/** Shares that leave take their part of the holding's cost, and only a transfer records how much that was. */
function costOf({ events: [first] }: AccountDecision, parts: readonly Posting[]): string | null {
  if (first?.type === 'SharesTransferredOut') return negated(first.data.cost_amount);
  const costs = parts.map(({ cost }) => cost);
  return costs.every((cost) => cost !== null) ? moneyText(sum(costs)) : null;
}
