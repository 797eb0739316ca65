import { placeOf, positionKey, type Place } from '../account/account.js';
import { isOlder, restrictionOf, type Lot } from '../account/lots.js';
import type { Posting } from '../account/postings.js';
import { dateOf, laterOf, type IsoDate } from '../dates.js';
import { atLeastZero, moneyText, sharesText, sum, ZERO, type Decimal } from '../decimal.js';
import { postingsOf, type AccountDecision, type AccountEvent } from '../kinds/registry.js';
import { reservedBy } from '../kinds/trade/requests.js';
import { costOfRest } from '../pricing/holding.js';
import { withRemainder } from '../pricing/redemption.js';
import type { GroupId, LotId, Shares } from '../units.js';
import type { Positions, ViewedPosition } from './holdings.js';

interface Tally extends Place {
  readonly lots: Map<LotId, { readonly lot: Lot; readonly qty: Decimal }>;
  qty: Decimal;
  cost: Decimal;
  /** The shares that the movement under way has taken so far. They take their part of the cost together. */
  leaving: Decimal;
  /** Opening lots dated after the view. One that is used by then counts from its first use. */
  readonly earlyLots: Map<LotId, Posting>;
}

interface Claim extends Place {
  readonly qty: Shares;
}

/** Adds up an account's decisions, in order, into its positions at the end of a date. */
export class PositionsAsOf {
  readonly #tallies = new Map<string, Tally>();
  readonly #reservations = new Map<string, Claim>();
  readonly #freezes = new Map<string, Claim>();

  constructor(private readonly date: IsoDate) {}

  add(decision: AccountDecision): void {
    const postings = postingsOf(decision);
    // What a movement does to the claims on shares counts from the movement's date.
    if (dateOf(Date.parse(decision.at)) <= this.date || (postings[0] && postings[0].date <= this.date)) {
      for (const event of decision.events) this.#claim(event, decision.groupId);
    }
    for (const posting of postings) {
      const tally = this.#tallyOf(posting);
      if (posting.date <= this.date) {
        count(tally, posting);
        // An order counts from its trade date, and its shares are no longer reserved from then.
        this.#reservations.delete(posting.groupId);
      } else if (posting.kind === 'opening') tally.earlyLots.set(posting.lot.lot_id, posting);
    }
  }

  /** Ask after the last decision. */
  positions(): Positions {
    return new Map(Array.from(this.#tallies, ([key, tally]) => [key, this.#position(key, tally)]));
  }

  #tallyOf(place: Place): Tally {
    const tally: Tally = this.#tallies.get(positionKey(place)) ?? {
      productId: place.productId,
      distributorId: place.distributorId,
      lots: new Map(),
      qty: ZERO,
      cost: ZERO,
      earlyLots: new Map(),
      leaving: ZERO,
    };
    this.#tallies.set(positionKey(place), tally);
    return tally;
  }

  #claim({ type, data }: AccountEvent, groupId: GroupId): void {
    if (type === 'ConvertRequested' || type === 'RedeemRequested') {
      const reserved = data.dealing === 'order' ? reservedBy(data.request) : undefined;
      if (reserved) this.#reservations.set(groupId, reserved);
    } else if (type === 'RedemptionDeferred') {
      const reserved = reservedBy(data.order.request);
      if (reserved) this.#reservations.set(data.deferred_to, reserved);
    } else if (type === 'OrderCancelled' || type === 'OrderFailed' || type === 'OrderExpired') {
      this.#reservations.delete(groupId);
    } else if (type === 'SharesFrozen') {
      this.#freezes.set(data.freeze_id, { ...placeOf(data), qty: data.qty });
    } else if (type === 'SharesReleased') {
      this.#freezes.delete(data.freeze.freeze_id);
    }
  }

  #position(key: string, tally: Tally): ViewedPosition {
    const all = [...tally.lots.values()];
    const claimed = (claims: Map<string, Claim>): Decimal =>
      sum([...claims.values()].filter((claim) => positionKey(claim) === key).map(({ qty }) => qty));
    const lots = all.filter(({ qty }) => !qty.isZero()).map(({ lot, qty }) => withRemainder(lot, qty));
    return {
      productId: tally.productId,
      distributorId: tally.distributorId,
      holding: { qty: sharesText(tally.qty), cost_amount: moneyText(tally.cost) },
      lots: lots.sort((a, b) => (isOlder(a, b) ? -1 : 1)),
      start: 0,
      orders: [],
      restrictedUntil: lots.reduce<IsoDate>((date, lot) => laterOf(date, restrictionOf(lot)), ''),
      reserved: claimed(this.#reservations),
      frozen: claimed(this.#freezes),
    };
  }
}

/** The cost that a debit left will not do: it may include that of shares which count from a later date. */
function count(tally: Tally, { lot, qty, cost, isLast }: Posting): void {
  const early = tally.earlyLots.get(lot.lot_id);
  if (early && tally.earlyLots.delete(lot.lot_id)) count(tally, early);
  tally.lots.set(lot.lot_id, { lot, qty: (tally.lots.get(lot.lot_id)?.qty ?? ZERO).plus(qty) });
  tally.qty = tally.qty.plus(qty);
  if (cost === null) tally.leaving = tally.leaving.minus(qty);
  else tally.cost = atLeastZero(tally.cost.plus(cost));
  if (!isLast) return;
  if (tally.qty.lte(0)) tally.cost = ZERO;
  else if (!tally.leaving.isZero())
    tally.cost = costOfRest(tally.cost, tally.qty.plus(tally.leaving), tally.qty);
  tally.leaving = ZERO;
}
