import { z } from 'zod';
import type { Holding, Lot } from '../../account/lots.js';
import type { EventsOf } from '../../decision.js';
import {
  amountOrZeroField,
  dateField,
  distributorIdField,
  idField,
  keyField,
  noteField,
  productIdField,
  signedQtyField,
} from '../../fields.js';
import type { Shares } from '../../units.js';

export const adjustmentSchema = z.strictObject({
  adjustment_id: idField,
  product_id: productIdField,
  distributor_id: distributorIdField,
  qty: signedQtyField,
  date: dateField,
  /** From when a credit counts as held. By default, `date`. */
  confirmed_at: dateField.optional(),
  reason: noteField,
  lot_id: idField.optional(),
  cost_amount: amountOrZeroField.optional(),
  group_id: keyField.optional(),
});

export type Adjustment = z.output<typeof adjustmentSchema>;

/** `lot` is what the adjustment left of it, and `qty` the signed change. */
export interface AdjustedLot {
  readonly lot: Lot;
  readonly qty: Shares;
}

export type AdjustmentEvent = EventsOf<{
  SharesAdjusted: { adjustment: Adjustment; lots: readonly AdjustedLot[]; holding: Holding };
}>;
