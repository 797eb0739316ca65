import { productOf } from '../catalog/catalog.js';
import { isoInstant } from '../dates.js';
import { decimal } from '../decimal.js';
import { LedgerError } from '../errors.js';
import { customerOf, freeQty, type Account } from './account.js';
import type { Context } from './context.js';
import type { AccountEvent } from './events.js';
import type { FreezeRequest } from './requests.js';
import { insufficientShares } from './shares.js';

export function freezeShares(account: Account, request: FreezeRequest, context: Context): AccountEvent[] {
  const { product_id, qty, reason } = request;
  customerOf(account);
  productOf(context.catalog, product_id);
  const free = freeQty(account.positions.get(product_id));
  if (free.lt(qty)) throw insufficientShares(product_id, decimal(qty), free);
  const freeze_id = `FRZ-${account.freezes.size + 1}`;
  const data = {
    freeze_id,
    product_id,
    qty,
    reason,
    frozen_at: isoInstant(context.now),
    frozen_by: context.actor,
  };
  return [{ type: 'SharesFrozen', data }];
}

/** Releasing twice changes nothing. */
export function releaseShares(account: Account, freezeId: string): AccountEvent[] {
  customerOf(account);
  const stored = account.freezes.get(freezeId);
  if (!stored)
    throw new LedgerError(
      'FREEZE_NOT_FOUND',
      `${account.customerId} has no freeze ${freezeId}. Check the id.`,
    );
  const { released_at, released_by, ...freeze } = stored;
  return released_at === null ? [{ type: 'SharesReleased', data: { freeze } }] : [];
}
