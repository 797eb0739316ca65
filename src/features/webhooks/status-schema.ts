import { z } from 'zod';
import { messageSchema } from '../../domain/issues.js';

const text = z.string().nullable();

export const webhookStatusSchema = z.object({
  receiver: z.string().describe('The scheme, host and port of WEBHOOK_URL.'),
  sending: z.boolean().describe('Whether some `serve` has the turn to post.'),
  posted_through: text.describe('The time of the last decision that needs no more posting.'),
  delivered_at: text.describe('When the receiver last took a message.'),
  failures: z.number().int().min(0).describe('The attempts that have failed since then.'),
  failing_since: text,
  error: text,
  error_i18n: messageSchema.nullable(),
});

export type WebhookStatus = z.output<typeof webhookStatusSchema>;
