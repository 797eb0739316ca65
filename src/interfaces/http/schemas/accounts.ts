import { z } from 'zod';
import { text, textOrNull } from './common.js';

export const freezeViewSchema = z.object({
  freeze_id: text,
  client_request_id: text.optional(),
  product_id: text,
  distributor_id: text,
  qty: text,
  reason: text,
  frozen_at: text,
  frozen_by: text,
  released_at: textOrNull,
  released_by: textOrNull,
});
