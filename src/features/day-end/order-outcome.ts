import { z } from 'zod';
import { messageSchema } from '../../domain/issues.js';
import { groupResultSchema, type Readable } from '../../domain/kinds/trade/result.js';
import { ownerOf } from '../../ledger/groups.js';
import { stoppedAccount } from '../../stores/tables/queries/items.js';

const text = z.string();

/** An order of a damaged account. It has no figures, and is listed so that the day's list is not silently short. */
const unreadableOrderSchema = z.object({
  status: z.literal('unreadable'),
  group_id: text,
  customer_id: text,
  trade_date: text,
  error_code: text,
  message: text,
  message_i18n: messageSchema,
});

export const orderOutcomeSchema = z.union([groupResultSchema, unreadableOrderSchema]);

export type OrderOutcome = Readable<z.output<typeof orderOutcomeSchema>>;

/** Throws any error that is not about the order's own account. */
export function unreadableOrder(group_id: string, trade_date: string, error: unknown): OrderOutcome {
  return { status: 'unreadable', group_id, trade_date, ...stoppedAccount(ownerOf(group_id), error) };
}
