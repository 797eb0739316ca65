import { Failure } from '../../messages/failure.js';
import type { IsoDate } from '../dates.js';
import { sum } from '../decimal.js';
import { say as forgery } from '../forgery-wording.js';
import type { FreezeState } from '../kinds/freeze/events.js';
import type { UndoLog } from '../undo-log.js';
import type { Shares } from '../units.js';
import { positionAt, type Account, type Position } from './account.js';
import { positionOf } from './fold.js';
import { placeOf, type Place } from './place.js';
import type { Claim } from './postings.js';
import type { AccountState } from './state.js';

/** What a dividend, a split or a court's transfer leaves of a freeze. */
export interface ResizedFreeze {
  readonly freeze_id: string;
  readonly qty: Shares;
  readonly ends_on?: IsoDate | undefined;
}

/** A position without the freezes that have ended before a date. Nothing is stored when one ends. */
export function withFreezesOf<Held extends Pick<Position, 'freezes' | 'frozen'>>(
  date: IsoDate,
  position: Held,
): Held {
  const inForce = ({ ends_on = date }: FreezeState): boolean => ends_on >= date;
  if (position.freezes.every(inForce)) return position;
  const freezes = position.freezes.filter(inForce);
  return { ...position, freezes, frozen: sum(freezes.map(({ qty }) => qty)) };
}

export function positionOn(account: Account, place: Place, date: IsoDate): Position | undefined {
  const position = positionAt(account, place);
  return position && withFreezesOf(date, position);
}

export function recordFreeze(account: AccountState, freeze: FreezeState, undo: UndoLog): void {
  const position = positionOf(account, placeOf(freeze));
  const { freezes } = position;
  const index = freezes.findIndex(({ freeze_id }) => freeze_id === freeze.freeze_id);
  const kept = freeze.released_at === null ? [freeze] : [];
  const { records } = account;
  if (!records.freezes.has(freeze.freeze_id)) records.freezeIds.push(freeze.freeze_id, undo);
  records.freezes.set(freeze.freeze_id, freeze, undo);
  undo.assign(position, 'frozen', position.frozen.minus(freezes[index]?.qty ?? 0).plus(kept[0]?.qty ?? 0));
  undo.assign(position, 'freezes', index < 0 ? [...freezes, ...kept] : freezes.toSpliced(index, 1, ...kept));
}

export function resizeFreezes(account: AccountState, resized: readonly ResizedFreeze[], undo: UndoLog): void {
  for (const { freeze_id, qty } of resized) {
    const freeze = account.records.freezes.get(freeze_id);
    if (!freeze) throw new Failure(forgery.noFreeze({ freeze_id, customer_id: account.customerId }));
    recordFreeze(account, { ...freeze, qty, requested_qty: freeze.requested_qty ?? freeze.qty }, undo);
  }
}

export function freezeClaim(place: Place, { freeze_id: id, qty, ends_on: endsOn }: ResizedFreeze): Claim {
  return { ...place, id, as: 'frozen', qty, endsOn };
}
