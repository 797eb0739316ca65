import { Failure } from '../../messages/failure.js';
import { addDays, dateOf } from '../dates.js';
import type { Decision } from '../decision.js';
import { say as forgery } from '../forgery-wording.js';
import { keyOf, lotNumberOf } from '../ids.js';
import type { UndoLog } from '../undo-log.js';
import type { GroupId } from '../units.js';
import { putLots, restrictionOf, type Lot } from './lots.js';
import { positionKey, type Place } from './place.js';
import type { Posting } from './postings.js';
import { emptyPosition, type AccountState, type Confirmation, type PositionState } from './state.js';
import { recordTiming } from './timing.js';

// The steps of the fold that more than one kind takes.

export function applyPostings(account: AccountState, postings: readonly Posting[], undo: UndoLog): void {
  let lots: Lot[] = [];
  for (const posting of postings) {
    const position = applyPosting(account, posting, undo);
    if (posting.lot) lots.push(posting.lot);
    if (!posting.isLast) continue;
    putLots(position, lots, undo);
    lots = [];
  }
}

/** All that a posting does but to its holding's list of lots, which a whole movement changes at once. */
export function applyPosting({ portfolio }: AccountState, posting: Posting, undo: UndoLog): PositionState {
  const { distributorId, kind, lot, qty, holding } = posting;
  let position = portfolio.positions.get(positionKey(posting));
  if (!position) {
    position = emptyPosition(posting, holding);
    undo.set(portfolio.positions, positionKey(posting), position);
    if (!portfolio.distributors.includes(distributorId))
      undo.assign(portfolio, 'distributors', [...portfolio.distributors, distributorId]);
  } else if (position.holding !== holding) undo.assign(position, 'holding', holding);
  recordTiming(position, posting, undo);
  if (!lot) return position;
  const restrictedUntil = restrictionOf(lot);
  if (restrictedUntil > position.restrictedUntil) undo.assign(position, 'restrictedUntil', restrictedUntil);
  // An opening lot keeps the id that it came with, and takes no number.
  if (kind === 'opening' || qty.startsWith('-')) return position;
  undo.assign(portfolio, 'lastLotNumber', Math.max(portfolio.lastLotNumber, lotNumberOf(lot.lot_id) ?? 0));
  return position;
}

export function indexKey(
  { keys }: AccountState,
  { groupId, revision }: Pick<Decision<unknown>, 'groupId' | 'revision'>,
  undo: UndoLog,
): void {
  const key = keyOf(groupId);
  const earlier = keys.revisions.get(key);
  keys.revisions.set(key, earlier === undefined ? revision : [earlier, revision].flat(), undo);
}

export function noteDealing({ portfolio }: AccountState, time: number, undo: UndoLog): void {
  if (time > portfolio.dealtAt) undo.assign(portfolio, 'dealtAt', time);
}

/** How long after its confirmation day a group is remembered, for a move that a stopped import left undone. */
export const CONFIRMATIONS_KEPT_DAYS = 30;

export function noteConfirmation(
  { portfolio, decidedAt }: AccountState,
  groupId: GroupId,
  confirmation: Confirmation,
  undo: UndoLog,
): void {
  const { confirmations } = portfolio;
  const today = dateOf(decidedAt);
  // All are looked at, since an undo may have changed their order. Once a day keeps that cheap.
  if (today !== portfolio.confirmationsSweptOn) {
    const keptFrom = addDays(today, -CONFIRMATIONS_KEPT_DAYS);
    for (const [earlier, { confirmedAt }] of confirmations)
      if (confirmedAt < keptFrom) undo.delete(confirmations, earlier);
    undo.assign(portfolio, 'confirmationsSweptOn', today);
  }
  undo.set(confirmations, groupId, confirmation);
}

export function positionOf({ customerId, portfolio }: AccountState, place: Place): PositionState {
  const position = portfolio.positions.get(positionKey(place));
  if (!position)
    throw new Failure(forgery.neverHeld({ holding: positionKey(place), customer_id: customerId }));
  return position;
}
