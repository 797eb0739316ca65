import { z } from 'zod';
import type { AnyEvent } from '../decision.js';
import { customerOfGroup } from '../ids.js';
import type { DistributorId, GroupId, ProductId } from '../units.js';

/** What a result is made from. */
export interface GroupEvents {
  readonly groupId: GroupId;
  readonly events: readonly AnyEvent[];
}

/** Which holding an event is about. */
export interface Held {
  readonly product_id: ProductId;
  readonly distributor_id: DistributorId;
}

const text = z.string();

export const heldResultSchema = z.object({
  status: z.literal('completed'),
  group_id: text,
  customer_id: text,
  product_id: text,
  distributor_id: text,
});

/** How the result of a dividend, a split or a carry starts. */
export function heldResult(
  group_id: GroupId,
  { product_id, distributor_id }: Held,
): z.output<typeof heldResultSchema> {
  return {
    status: 'completed',
    group_id,
    customer_id: customerOfGroup(group_id) ?? '',
    product_id,
    distributor_id,
  };
}
