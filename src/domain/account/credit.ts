import type { ProductTerms } from '../catalog/events.js';
import { unlockDateOf } from '../catalog/terms.js';
import { addDays, dateOf, type IsoDate } from '../dates.js';
import { LedgerError, validationFailed } from '../errors.js';
import { follows } from '../rules-version.js';
import type { LotId, Shares } from '../units.js';
import { positionAt, type Account, type Place } from './account.js';
import { countOf, MAX_LOTS_PER_HOLDING, type Lot } from './lots.js';

/** Shares that are bought and not yet confirmed are dated ahead: by T+N, and a long holiday in between. */
const MAX_DAYS_AHEAD = 30;

export function newLot(lot_id: LotId, confirmed_at: IsoDate, qty: Shares, terms: ProductTerms): Lot {
  const unlocks_on = unlockDateOf(terms, confirmed_at);
  const lot = { lot_id, confirmed_at, qty, remain_qty: qty };
  return unlocks_on ? { ...lot, unlocks_on } : lot;
}

export function checkNotFarAhead(field: string, date: IsoDate, now: number): void {
  if (date <= addDays(dateOf(now), MAX_DAYS_AHEAD)) return;
  throw validationFailed({ field, message: `${date} is more than ${MAX_DAYS_AHEAD} days in the future` });
}

export function checkRoomForLots(account: Account, place: Place, added: number, rulesVersion: number): void {
  const position = positionAt(account, place);
  const count = added + (position ? countOf(position) : 0);
  if (count <= MAX_LOTS_PER_HOLDING || !follows(rulesVersion, 'ordersTakeAnyNumberOfLots')) return;
  throw new LedgerError(
    'TOO_MANY_LOTS',
    `The holding of ${place.productId} would have ${count} lots, and the limit is ${MAX_LOTS_PER_HOLDING}. Redeem some first.`,
    { product_id: place.productId, batch_count: count, max_lots: MAX_LOTS_PER_HOLDING },
  );
}
