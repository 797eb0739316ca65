import { z } from 'zod';
import { messageSchema } from '../../../domain/issues.js';

// These describe answers for the OpenAPI document. The compiler checks each handler against its schema.

export const text = z.string();
export const textOrNull = text.nullable();
export const anyFields = z.record(text, z.unknown());

export function pageSchema<Item>(item: z.ZodType<Item>): z.ZodType<{ items: Item[]; next: string | null }> {
  return z.object({ items: z.array(item), next: textOrNull.describe('The `cursor` of the next page.') });
}

export const errorSchema = z
  .looseObject({ error_code: text, message: text, message_i18n: messageSchema, trace_id: text })
  .meta({ id: 'Error' });
