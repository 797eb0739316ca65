import { ZERO } from '../decimal.js';
import type { Decision } from '../decision.js';
import { keyOf, lotNumberOf } from '../ids.js';
import type { UndoLog } from '../undo-log.js';
import type { Shares } from '../units.js';
import { positionKey, type AccountState, type Place, type PositionState } from './account.js';
import { putLot, restrictionOf } from './lots.js';
import type { Posting } from './postings.js';

// The steps of the fold that more than one kind takes.

export function applyPosting({ portfolio }: AccountState, posting: Posting, undo: UndoLog): void {
  const { productId, distributorId, kind, lot, qty, holding } = posting;
  let position = portfolio.positions.get(positionKey(posting));
  if (!position) {
    const claims = { reserved: ZERO, frozen: ZERO, orders: [], restrictedUntil: '' };
    position = { productId, distributorId, holding, lots: [], start: 0, ...claims, openedBy: undefined };
    undo.set(portfolio.positions, positionKey(posting), position);
    if (!portfolio.distributors.includes(distributorId))
      undo.assign(portfolio, 'distributors', [...portfolio.distributors, distributorId]);
  } else if (position.holding !== holding) undo.assign(position, 'holding', holding);
  putLot(position, lot, undo);
  const restrictedUntil = restrictionOf(lot);
  if (restrictedUntil > position.restrictedUntil) undo.assign(position, 'restrictedUntil', restrictedUntil);
  // An opening lot keeps the id that it came with, and takes no number.
  if (kind === 'opening' || qty.startsWith('-')) return;
  undo.assign(portfolio, 'lastLotNumber', Math.max(portfolio.lastLotNumber, lotNumberOf(lot.lot_id) ?? 0));
}

export function indexKey(
  { keys }: AccountState,
  { groupId, revision }: Pick<Decision<unknown>, 'groupId' | 'revision'>,
  undo: UndoLog,
): void {
  const key = keyOf(groupId);
  const earlier = keys.revisions.get(key);
  undo.set(keys.revisions, key, earlier === undefined ? revision : [earlier, revision].flat());
}

export function noteDealing({ portfolio }: AccountState, time: number, undo: UndoLog): void {
  if (time > portfolio.dealtAt) undo.assign(portfolio, 'dealtAt', time);
}

export function holdBack(
  position: PositionState,
  claim: 'frozen' | 'reserved',
  qty: Shares,
  undo: UndoLog,
): void {
  undo.assign(position, claim, position[claim].plus(qty));
}

export function positionOf({ customerId, portfolio }: AccountState, place: Place): PositionState {
  const position = portfolio.positions.get(positionKey(place));
  if (!position) throw new Error(`An event names ${positionKey(place)}, which ${customerId} has never held.`);
  return position;
}
