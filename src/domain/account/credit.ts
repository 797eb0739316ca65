import type { ProductTerms } from '../catalog/events.js';
import { unlockDateOf } from '../catalog/terms.js';
import { addDays, dateOf, type IsoDate } from '../dates.js';
import { LedgerError, validationFailed } from '../errors.js';
import { follows } from '../rules-version.js';
import type { LotId, Shares } from '../units.js';
import { positionAt, type Account } from './account.js';
import { countOf, MAX_LOTS_PER_HOLDING, type Lot } from './lots.js';
import type { Place } from './place.js';
import { say } from './wording.js';

/** Shares that are bought and not yet confirmed are dated ahead: by T+N, and a long holiday in between. */
const MAX_DAYS_AHEAD = 30;

export function newLot(lot_id: LotId, confirmed_at: IsoDate, qty: Shares, terms: ProductTerms): Lot {
  const unlocks_on = unlockDateOf(terms, confirmed_at);
  const lot = { lot_id, confirmed_at, qty, remain_qty: qty };
  return unlocks_on ? { ...lot, unlocks_on } : lot;
}

export function checkNotFarAhead(field: string, date: IsoDate, now: number): void {
  if (date <= addDays(dateOf(now), MAX_DAYS_AHEAD)) return;
  throw validationFailed({ field, message: say.farAhead({ date, days: MAX_DAYS_AHEAD }) });
}

export function checkRoomForLots(account: Account, place: Place, added: number, rulesVersion: number): void {
  const position = positionAt(account, place);
  const count = added + (position ? countOf(position) : 0);
  if (count <= MAX_LOTS_PER_HOLDING || !follows(rulesVersion, 'ordersTakeAnyNumberOfLots')) return;
  throw new LedgerError(
    'TOO_MANY_LOTS',
    say.tooManyLots({ product_id: place.productId, count, limit: MAX_LOTS_PER_HOLDING }),
    { product_id: place.productId, batch_count: count, max_lots: MAX_LOTS_PER_HOLDING },
  );
}
