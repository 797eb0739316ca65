import { z } from 'zod';
import { CUSTOMER_RISK_LEVELS } from '../../domain/account/requests.js';
import { text, textOrNull } from './common.js';

export const customerViewSchema = z.object({
  customer_id: text,
  name: text,
  risk_level: z.enum(CUSTOMER_RISK_LEVELS).nullable(),
  risk_expires_at: textOrNull,
  assessed_at: textOrNull,
});

export const freezeViewSchema = z.object({
  freeze_id: text,
  client_request_id: text.optional(),
  product_id: text,
  qty: text,
  reason: text,
  frozen_at: text,
  frozen_by: text,
  released_at: textOrNull,
  released_by: textOrNull,
});
