import { ZERO } from '../decimal.js';
import type { Decision } from '../decision.js';
import { keyOf, lotNumberOf } from '../ids.js';
import type { UndoLog } from '../undo-log.js';
import type { ProductId, Shares } from '../units.js';
import type { AccountState, PositionState } from './account.js';
import { putLot } from './lots.js';
import type { Posting } from './postings.js';

// The steps of the fold that more than one kind takes.

export function applyPosting(
  { portfolio }: AccountState,
  { productId, kind, lot, qty, holding }: Posting,
  undo: UndoLog,
): void {
  let position = portfolio.positions.get(productId);
  if (!position) {
    position = { holding, lots: [], start: 0, reserved: ZERO, frozen: ZERO, orders: [], openedBy: undefined };
    undo.set(portfolio.positions, productId, position);
  } else if (position.holding !== holding) undo.assign(position, 'holding', holding);
  putLot(position, lot, undo);
  // An opening lot keeps the id that it came with, and takes no number.
  if (kind === 'opening' || qty.startsWith('-')) return;
  undo.assign(portfolio, 'lastLotNumber', Math.max(portfolio.lastLotNumber, lotNumberOf(lot.lot_id) ?? 0));
}

export function indexKey(
  { keys }: AccountState,
  { groupId, revision }: Decision<unknown>,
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

export function positionOf({ customerId, portfolio }: AccountState, productId: ProductId): PositionState {
  const position = portfolio.positions.get(productId);
  if (!position) throw new Error(`An event names ${productId}, which ${customerId} has never held.`);
  return position;
}
