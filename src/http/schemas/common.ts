import { z } from 'zod';

// These describe answers for the OpenAPI document. The compiler checks each handler against its schema.

export const text = z.string();
export const textOrNull = text.nullable();
export const anyFields = z.record(text, z.unknown());

export function pageSchema<Item>(item: z.ZodType<Item>): z.ZodType<{ items: Item[]; next: string | null }> {
  return z.object({ items: z.array(item), next: textOrNull.describe('The `cursor` of the next page.') });
}

export const errorSchema = z
  .looseObject({ error_code: text, message: text, trace_id: text })
  .meta({ id: 'Error' });

/** The figures of a trade that fit a spreadsheet's row. */
export const TRADE_COLUMNS = [
  ...['group_id', 'client_request_id', 'customer_id', 'trade_type', 'dealing', 'status', 'trade_date'],
  ...['product_id', 'from_product_id', 'to_product_id', 'amount', 'requested_qty', 'actual_qty', 'ratio'],
  ...['out_nav', 'out_amount', 'redeem_fee', 'diff_fee', 'subscribe_fee', 'net_amount'],
  ...['in_amount', 'in_nav', 'in_qty', 'forced_redeem', 'confirmed_at', 'error_code'],
];
