import type { Message } from '../../../messages/message.js';
import { customerOf, positionAt, type Account } from '../../account/account.js';
import type { Context } from '../../account/context.js';
import { checkRoomForLots } from '../../account/credit.js';
import { placeOf, positionKey, unlessDirect, type Place } from '../../account/place.js';
import { checkNotClosed } from '../../account/status.js';
import { withTotal } from '../../account/total.js';
import { checkNotBeforeRun } from '../../catalog/actions.js';
import { productOf, type Product } from '../../catalog/catalog.js';
import { distributorOf } from '../../catalog/distributors.js';
import { termsAt } from '../../catalog/fund.js';
import { unlockDateOf } from '../../catalog/terms.js';
import { liveMoment } from '../../catalog/versions.js';
import { addDays, dateOf, type IsoDate } from '../../dates.js';
import { centsOf, sum } from '../../decimal.js';
import { asStored } from '../../decision.js';
import { LedgerError } from '../../errors.js';
import { lotNumberOf } from '../../ids.js';
import { holdingAfterCredit } from '../../pricing/holding.js';
import type { OpeningEvent, OpeningLot, OpeningLots } from './events.js';
import { say } from './wording.js';

/** Lots that are already loaded are passed over. A refusal names its lot in `details.lot_id`. */
export function loadOpeningLots(
  account: Account,
  opening: OpeningLots,
  { catalog, now, rulesVersion }: Context,
): OpeningEvent[] {
  customerOf(account);
  const { product_id, source } = opening;
  const product = productOf(catalog, product_id);
  const place = placeOf(opening);
  distributorOf(catalog, place.distributorId);
  const position = positionAt(account, place);
  const lots = opening.lots.filter((lot) => isNew(account, place, lot));
  const [first] = lots;
  if (!first) return [];
  if (new Set(lots.map(({ lot_id }) => lot_id)).size < lots.length) throw conflict(first, say.repeated());
  const taken = lots.find(({ lot_id }) => account.records.adjustedLots.has(lot_id));
  if (taken) throw conflict(taken, say.idOfAdjustment());
  // A position without lots and that position's lots would be the same shares twice.
  if (position?.openedBy && (source === 'holdings' || position.openedBy === 'holdings')) {
    throw conflict(first, say.addsToOpening({ product_id, kind: say[position.openedBy]() }));
  }
  checkNotClosed(account);
  for (const lot of lots)
    checkNotBeforeRun(product, 'as_of', balanceDateOf(lot, now), { lot_id: lot.lot_id });
  checkRoomForLots(account, place, lots.length, rulesVersion);
  const newest = lots.reduce((date, { confirmed_at }) => (confirmed_at > date ? confirmed_at : date), '');
  const valuation = product.latestNav ?? { nav_date: newest };
  const holding = holdingAfterCredit(
    position?.holding,
    centsOf(sum(lots.map(({ qty }) => qty))),
    centsOf(sum(lots.map(({ cost_amount }) => cost_amount))),
    valuation,
  );
  const terms = termsAt(product, liveMoment(now));
  const stored = lots.map(({ lot_id, confirmed_at, qty, cost_amount, as_of, unlocks_on }) =>
    asStored({
      lot_id,
      confirmed_at,
      qty,
      cost_amount,
      as_of,
      unlocks_on: unlocks_on ?? unlockDateOf(terms, confirmed_at),
      counts_from: as_of && wasSplit(product, confirmed_at, as_of) ? as_of : undefined,
    }),
  );
  const loaded = { product_id, distributor_id: unlessDirect(place.distributorId), source, lots: stored };
  return [
    {
      type: 'OpeningLotsLoaded',
      data: { ...loaded, holding: withTotal(account, place, holding, valuation) },
    },
  ];
}

export function balanceDateOf({ as_of }: Pick<OpeningLot, 'as_of'>, loadedAt: number): IsoDate {
  return as_of ?? addDays(dateOf(loadedAt), -1);
}

/** Such a balance is in new shares, which no view may show beside a NAV from before the split. */
function wasSplit({ actions }: Product, confirmedAt: IsoDate, asOf: IsoDate): boolean {
  return actions.some(({ kind, ex_date }) => kind === 'split' && confirmedAt < ex_date && ex_date <= asOf);
}

function isNew(account: Account, place: Place, lot: OpeningLot): boolean {
  const stored = account.records.openingLots.get(lot.lot_id);
  if (!stored) {
    const lotNumber = lotNumberOf(lot.lot_id);
    if (lotNumber && lotNumber <= account.portfolio.lastLotNumber) throw conflict(lot, say.idOfTrade());
    return true;
  }
  const { productId, distributorId, qty, confirmed_at, cost_amount } = stored;
  if (
    positionKey(stored) === positionKey(place) &&
    qty === lot.qty &&
    confirmed_at === lot.confirmed_at &&
    cost_amount === lot.cost_amount
  ) {
    return false;
  }
  throw conflict(
    lot,
    say.loaded({
      qty,
      product_id: productId,
      distributor_id: distributorId,
      date: confirmed_at,
      cost: cost_amount,
    }),
  );
}

function conflict({ lot_id }: OpeningLot, problem: Message): LedgerError {
  return new LedgerError('STATE_CONFLICT', say.conflict({ lot_id, problem }), { lot_id });
}
