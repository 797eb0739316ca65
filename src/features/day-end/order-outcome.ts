import { z } from 'zod';
import { isLedgerError } from '../../domain/errors.js';
import { groupResultSchema, type Readable } from '../../domain/kinds/trade/result.js';
import { ownerOf } from '../../ledger/groups.js';

const text = z.string();

/** An order of a damaged account. It has no figures, and is listed so that the day's list is not silently short. */
const unreadableOrderSchema = z.object({
  status: z.literal('unreadable'),
  group_id: text,
  customer_id: text,
  trade_date: text,
  error_code: text,
  message: text,
});

export const orderOutcomeSchema = z.union([groupResultSchema, unreadableOrderSchema]);

export type OrderOutcome = Readable<z.output<typeof orderOutcomeSchema>>;

/** Throws any error that is not about the order's own account. */
export function unreadableOrder(group_id: string, trade_date: string, error: unknown): OrderOutcome {
  if (!isLedgerError(error, 'STREAM_UNREADABLE')) throw error;
  const { code: error_code, message } = error;
  return { status: 'unreadable', group_id, customer_id: ownerOf(group_id), trade_date, error_code, message };
}
