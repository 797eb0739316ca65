import type { Lot } from '../account/lots.js';
import { positionKey, type Place } from '../account/place.js';
import type { Claim } from '../account/postings.js';
import {
  emptyPosition,
  type AccountState,
  type Change,
  type PositionState,
  type Timing,
} from '../account/state.js';
import type { Decimal } from '../decimal.js';
import { UndoLog } from '../undo-log.js';
import type { LotId } from '../units.js';

/** Whether a view tells every lot apart, or only the shares whose dates differ. */
export type Detail = 'lots' | 'holdings';

export const DETAILS: readonly Detail[] = ['holdings', 'lots'];

/** A dated view part of the way through an account, where all that came before counts by its date. */
export interface SavedPositions {
  readonly tallies: readonly SavedTally[];
  readonly claims: readonly Claim[];
  readonly earners: readonly SavedEarner[];
}

interface SavedTally extends Place {
  readonly qty: Decimal;
  readonly cost: Decimal;
  readonly lots: readonly { readonly lot: Lot; readonly qty: Decimal }[];
}

interface SavedEarner extends Place, Pick<PositionState, 'holding' | 'carried'> {
  readonly changes: readonly Change[];
  readonly origins: readonly (readonly [LotId, Timing])[];
}

/** About how many entries it has. */
export function sizeOf({ tallies, claims, earners }: SavedPositions): number {
  const lists = [
    claims,
    ...tallies.map(({ lots }) => lots),
    ...earners.flatMap(({ changes, origins }) => [changes, origins]),
  ];
  return lists.reduce((size, { length }) => size + length, 0);
}

/** All that a holding's unpaid income follows from. */
export function saveEarners({ portfolio }: AccountState): SavedEarner[] {
  return Array.from(
    portfolio.positions.values(),
    ({ productId, distributorId, holding, carried, changes, origins }) => ({
      productId,
      distributorId,
      holding,
      carried,
      changes: [...changes],
      origins: [...origins],
    }),
  );
}

export function restoreEarners({ portfolio }: AccountState, earners: readonly SavedEarner[]): void {
  for (const earner of earners) {
    const position = { ...emptyPosition(earner, earner.holding), carried: earner.carried };
    for (const change of earner.changes) position.changes.push(change, UndoLog.NONE);
    for (const [lotId, timing] of earner.origins) position.origins.set(lotId, timing, UndoLog.NONE);
    portfolio.positions.set(positionKey(earner), position);
  }
}
