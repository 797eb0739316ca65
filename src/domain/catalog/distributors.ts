import { isDeepStrictEqual } from 'node:util';
import { asStored } from '../decision.js';
import { LedgerError } from '../errors.js';
import { DIRECT, type DistributorId } from '../units.js';
import type { Distributor } from './events.js';
import { say } from './wording.js';

export type Distributors = ReadonlyMap<DistributorId, Distributor>;

/** A field that is left out keeps its stored value. */
export type DistributorChange = Pick<Distributor, 'distributor_id' | 'name'> & Partial<Distributor>;

const DEFAULTS = { active: true, exchange_version: '21', assesses_customers: false } as const;

export const ONLY_DIRECT: Distributors = new Map([
  [DIRECT, { distributor_id: DIRECT, name: 'Direct', ...DEFAULTS }],
]);

export function distributorOf(
  { distributors }: { distributors: Distributors },
  distributor_id: DistributorId,
): Distributor {
  const distributor = distributors.get(distributor_id);
  if (distributor) return distributor;
  const message = say.distributorNotFound({ distributor_id });
  throw new LedgerError('DISTRIBUTOR_NOT_FOUND', message, { distributor_id });
}

/** For shares that are to come in or go out at the holder's request. */
export function activeDistributorOf(
  catalog: { distributors: Distributors },
  distributor_id: DistributorId,
): Distributor {
  const distributor = distributorOf(catalog, distributor_id);
  if (distributor.active) return distributor;
  const message = say.distributorInactive({ distributor_id });
  throw new LedgerError('STATE_CONFLICT', message, { distributor_id });
}

/** The entries for a `DistributorsSet`: those that differ from what is stored. */
export function changedDistributors(
  stored: Distributors,
  changes: readonly DistributorChange[],
): Distributor[] {
  return changes.flatMap((change) => {
    const { distributor_id, name } = change;
    const before = stored.get(distributor_id);
    const after = Object.assign({ distributor_id, name, ...DEFAULTS }, before, asStored(change));
    return isDeepStrictEqual(after, before) ? [] : [after];
  });
}
