import { z } from 'zod';
import type { Instant } from '../../dates.js';
import type { EventsOf } from '../../decision.js';
import {
  dateField,
  distributorIdField,
  keyField,
  noteField,
  productIdField,
  sharesField,
} from '../../fields.js';
import type { Shares } from '../../units.js';

/** With a key, sending it again freezes nothing more. */
export const freezeSchema = z.strictObject({
  product_id: productIdField,
  distributor_id: distributorIdField,
  qty: sharesField,
  reason: noteField,
  client_request_id: keyField.optional(),
  /** Its last day. Without one, it holds until it is released. */
  ends_on: dateField.optional(),
  /** It may take shares that orders have reserved. The newest of those orders then fail. */
  override_orders: z.boolean().optional(),
});

export type FreezeRequest = z.output<typeof freezeSchema>;

export interface Freeze extends FreezeRequest {
  readonly freeze_id: string;
  readonly frozen_at: Instant;
  readonly frozen_by: string;
  /** What was first frozen, once a dividend, a split or a transfer has changed `qty`. */
  readonly requested_qty?: Shares | undefined;
}

export interface FreezeState extends Freeze {
  readonly released_at: Instant | null;
  readonly released_by: string | null;
}

export type FreezeEvent = EventsOf<{ SharesFrozen: Freeze; SharesReleased: { freeze: Freeze } }>;
