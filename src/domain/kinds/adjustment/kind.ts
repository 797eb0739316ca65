import { noteDealing } from '../../account/fold.js';
import { placeOf } from '../../account/place.js';
import { postingsFor } from '../../account/postings.js';
import { startOf } from '../../dates.js';
import { negated } from '../../decimal.js';
import { defaultsFiller, parse } from '../../fields.js';
import type { Money } from '../../units.js';
import type { Kind } from '../kind.js';
import { adjustShares } from './decide.js';
import { adjustmentSchema, type Adjustment, type AdjustmentEvent } from './events.js';

const withDefaults = defaultsFiller(adjustmentSchema);

export const adjustmentKind: Kind<
  { readonly type: 'AdjustShares'; readonly adjustment: Adjustment; readonly force?: boolean },
  AdjustmentEvent
> = {
  commands: {
    AdjustShares: (account, { adjustment, force = false }, context) =>
      adjustShares(account, adjustment, force, context),
  },
  events: {
    SharesAdjusted: {
      postings: ({ adjustment, lots, holding }, decision) =>
        postingsFor(
          decision,
          { kind: 'adjustment', ...placeOf(adjustment), holding },
          lots.map(({ lot, qty }, index) => ({
            lot,
            date: adjustment.date,
            qty,
            cost: costOf(adjustment, index),
          })),
        ),
      evolve(account, { adjustment }, undo) {
        noteDealing(account, startOf(adjustment.date), undo);
        account.records.adjustments.set(adjustment.adjustment_id, adjustment, undo);
        if (adjustment.lot_id !== undefined) account.records.adjustedLots.set(adjustment.lot_id, true, undo);
      },
      command: ({ adjustment }) => ({
        type: 'AdjustShares',
        adjustment: parse(adjustmentSchema, adjustment),
        force: true,
      }),
      audit: ({ adjustment }) => ['shares_adjusted', adjustment, adjustment.group_id],
      upcast: (data) => ({ ...data, adjustment: withDefaults(data.adjustment) }),
    },
  },
  result: null,
  sheet: null,
};

/** A stated cost is for the whole adjustment, so its first lot carries it. */
function costOf({ qty, cost_amount }: Adjustment, lotIndex: number): Money | null {
  if (!qty.startsWith('-')) return cost_amount ?? '0.00';
  if (cost_amount === undefined) return null;
  return lotIndex === 0 ? negated(cost_amount) : '0.00';
}
