import { z } from 'zod';
import type { Instant } from '../../dates.js';
import type { EventsOf } from '../../decision.js';
import { distributorIdField, keyField, noteField, productIdField, sharesField } from '../../fields.js';

/** With a key, sending it again freezes nothing more. */
export const freezeSchema = z.strictObject({
  product_id: productIdField,
  distributor_id: distributorIdField,
  qty: sharesField,
  reason: noteField,
  client_request_id: keyField.optional(),
});

export type FreezeRequest = z.output<typeof freezeSchema>;

export interface Freeze extends FreezeRequest {
  readonly freeze_id: string;
  readonly frozen_at: Instant;
  readonly frozen_by: string;
}

export interface FreezeState extends Freeze {
  readonly released_at: Instant | null;
  readonly released_by: string | null;
}

export type FreezeEvent = EventsOf<{ SharesFrozen: Freeze; SharesReleased: { freeze: Freeze } }>;
