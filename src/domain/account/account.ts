import type { Decimal } from '../decimal.js';
import { customerNotFound } from '../errors.js';
import { keyOf, lotIdOf } from '../ids.js';
import type { Customer } from '../kinds/customer/events.js';
import type { LongList, ReadonlyLongList } from '../long-list.js';
import type { LongMap, ReadonlyLongMap } from '../long-map.js';
import type { GroupId, LotId, ProductId } from '../units.js';
import { positionKey, type Place } from './place.js';
import type { AccountState, PositionState } from './state.js';

type ReadOnly<State> = State extends string | bigint | Decimal
  ? State
  : State extends LongMap<infer Value>
    ? ReadonlyLongMap<ReadOnly<Value>>
    : State extends LongList<infer Item, infer Key>
      ? ReadonlyLongList<Item, Key>
      : State extends Map<infer Key, infer Value>
        ? ReadonlyMap<Key, ReadOnly<Value>>
        : { readonly [Name in keyof State]: ReadOnly<State[Name]> };

/** An account as everything but the fold gets it. */
export type Account = ReadOnly<AccountState>;
export type Position = ReadOnly<PositionState>;

export function customerOf(account: Account): Customer {
  if (!account.customer) throw customerNotFound(account.customerId);
  return account.customer;
}

export function isKeyUsed(account: Account, groupId: GroupId): boolean {
  const key = keyOf(groupId);
  return account.keys.revisions.has(key) && !account.keys.blocked.has(key);
}

/** Where the decisions under a group's key start. Blocked attempts of another trade type may be among them. */
export function revisionsOfKey(account: Account, groupId: GroupId): readonly number[] {
  const revisions = account.keys.revisions.get(keyOf(groupId)) ?? [];
  return typeof revisions === 'number' ? [revisions] : revisions;
}

export function positionAt({ portfolio }: Account, place: Place): Position | undefined {
  return portfolio.positions.get(positionKey(place));
}

/** The customer's positions in one fund, at every distributor. */
export function positionsIn(account: Account, productId: ProductId): Position[] {
  return account.portfolio.distributors.flatMap(
    (distributorId) => positionAt(account, { productId, distributorId }) ?? [],
  );
}

export function nextLotId(account: Account): LotId {
  return newLotIds(account).next().value;
}

export function* newLotIds({ portfolio, records }: Account): Generator<LotId, never> {
  for (let lotNumber = portfolio.lastLotNumber + 1; ; lotNumber++)
    if (!records.openingLots.has(lotIdOf(lotNumber))) yield lotIdOf(lotNumber);
}
