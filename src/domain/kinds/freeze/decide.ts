import { isDeepStrictEqual } from 'node:util';
import { customerOf, type Account } from '../../account/account.js';
import type { Context } from '../../account/context.js';
import { freeQty, insufficientShares } from '../../account/free-shares.js';
import { positionOn } from '../../account/freezes.js';
import { placeOf } from '../../account/place.js';
import { productOf } from '../../catalog/catalog.js';
import { distributorOf } from '../../catalog/distributors.js';
import { dateOf, isoInstant } from '../../dates.js';
import { decimal } from '../../decimal.js';
import { asStored } from '../../decision.js';
import { keyReused, LedgerError, validationFailed } from '../../errors.js';
import { keyedFreezeIdOf } from '../../ids.js';
import type { FreezeEvent, FreezeRequest, FreezeState } from './events.js';
import { say } from './wording.js';

export function freezeShares(account: Account, request: FreezeRequest, context: Context): FreezeEvent[] {
  const { product_id, qty, client_request_id } = request;
  customerOf(account);
  const freeze_id = freezeIdOf(account, request);
  const earlier = account.records.freezes.get(freeze_id);
  if (earlier && isDeepStrictEqual(requestBehind(earlier), asStored(request))) return [];
  if (earlier) throw keyReused(client_request_id ?? freeze_id);
  productOf(context.catalog, product_id);
  distributorOf(context.catalog, request.distributor_id);
  const today = dateOf(context.now);
  if ((request.ends_on ?? today) < today) throw validationFailed({ field: 'ends_on', message: say.inPast() });
  const position = positionOn(account, placeOf(request), today);
  const free = freeQty(position).plus((request.override_orders && position?.reserved) || 0);
  if (free.lt(qty)) throw insufficientShares(placeOf(request), position, decimal(qty), free);
  const made = { frozen_at: isoInstant(context.now), frozen_by: context.actor };
  return [{ type: 'SharesFrozen', data: { freeze_id, ...asStored(request), ...made } }];
}

function requestBehind(freeze: FreezeState): FreezeRequest {
  const { freeze_id, frozen_at, frozen_by, released_at, released_by, requested_qty, ...request } = freeze;
  return { ...request, qty: requested_qty ?? request.qty };
}

/** Releasing twice changes nothing. */
export function releaseShares(account: Account, freezeId: string): FreezeEvent[] {
  customerOf(account);
  const { released_at, released_by, ...freeze } = freezeOf(account, freezeId);
  return released_at === null ? [{ type: 'SharesReleased', data: { freeze } }] : [];
}

export function freezeIdOf(
  { customerId, records: { freezeIds } }: Account,
  { distributor_id, client_request_id }: FreezeRequest,
): string {
  return client_request_id === undefined
    ? `FRZ-${freezeIds.length + 1}`
    : keyedFreezeIdOf({ customer_id: customerId, distributor_id, client_request_id });
}

export function freezeOf({ customerId, records: { freezes } }: Account, freezeId: string): FreezeState {
  const freeze = freezes.get(freezeId);
  if (freeze) return freeze;
  throw new LedgerError('FREEZE_NOT_FOUND', say.notFound({ customer_id: customerId, freeze_id: freezeId }));
}
