import { z } from 'zod';
import type { AnyEvent } from '../../decision.js';
import type { GroupEvents } from '../result-fields.js';
import { idOfReceipt, idOfTransfer } from './decide.js';
import { TRANSFER_REASONS, type TransferEvent, type TransferSide } from './events.js';

const text = z.string();

export const transferResultSchema = z.object({
  /** `in_transit` until the receiver's credit is known to be stored. */
  status: z.enum(['in_transit', 'completed']),
  group_id: text,
  kind: z.enum(['transfer_out', 'transfer_in']),
  /** The groups of the debit and of the credit. */
  transfer_id: text,
  receipt_id: text,
  client_request_id: text,
  from_customer_id: text,
  to_customer_id: text,
  product_id: text,
  distributor_id: text,
  to_distributor_id: text,
  reason: z.enum(TRANSFER_REASONS),
  freeze_id: text.optional(),
  date: text,
  qty: text,
  cost_amount: text,
  lots: z.array(z.object({ lot_id: text, confirmed_at: text, qty: text, unlocks_on: text.optional() })),
});

export type TransferResult = z.output<typeof transferResultSchema>;

export function sideIn(events: readonly AnyEvent[]): (TransferSide & { isOut: boolean }) | undefined {
  const [first] = events as readonly TransferEvent[];
  if (first?.type !== 'SharesTransferredOut' && first?.type !== 'SharesTransferredIn') return undefined;
  return { ...first.data, isOut: first.type === 'SharesTransferredOut' };
}

export function transferResult({ groupId, events }: GroupEvents): TransferResult | undefined {
  const side = sideIn(events);
  if (!side) return undefined;
  const { request, date, cost_amount, isOut } = side;
  return {
    status: isOut && !events.some(({ type }) => type === 'TransferArrived') ? 'in_transit' : 'completed',
    group_id: groupId,
    kind: isOut ? 'transfer_out' : 'transfer_in',
    transfer_id: idOfTransfer(request),
    receipt_id: idOfReceipt(request),
    ...request,
    date,
    cost_amount,
    lots: side.lots.map(({ lot: { lot_id, confirmed_at, unlocks_on }, qty }) => ({
      lot_id,
      confirmed_at,
      qty,
      unlocks_on,
    })),
  };
}
