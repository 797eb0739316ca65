import { z } from 'zod';
import { DIVIDEND_METHODS } from '../../../domain/catalog/events.js';
import { ACCOUNT_STATUSES } from '../../../domain/kinds/account-status/events.js';
import { customerItemSchema } from '../../../stores/tables/queries/items.js';
import { text, textOrNull } from './common.js';

export const customerViewSchema = customerItemSchema.extend({ status: z.enum(ACCOUNT_STATUSES) });

export const dividendChoiceViewSchema = z.object({
  customer_id: text,
  product_id: text,
  distributor_id: text,
  method: z.enum(DIVIDEND_METHODS),
});

export const freezeViewSchema = z.object({
  freeze_id: text,
  client_request_id: text.optional(),
  product_id: text,
  distributor_id: text,
  qty: text,
  requested_qty: text.optional().describe('What was first frozen, once `qty` has changed.'),
  reason: text,
  ends_on: text.optional().describe('Its last day.'),
  override_orders: z.boolean().optional(),
  frozen_at: text,
  frozen_by: text,
  released_at: textOrNull,
  released_by: textOrNull,
});
