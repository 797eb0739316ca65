import { dateOf, type IsoDate } from '../dates.js';
import { atLeastZero, decimal, fixed2, sum, ZERO, type Decimal } from '../decimal.js';
import type { AccountDecision } from '../decision.js';
import { withRemainder } from '../pricing/redemption.js';
import type { AccountEvent, Lot } from './events.js';
import { isOlder } from './lot-queue.js';
import { movementOf, type LotMovement, type Movement } from './movements.js';
import { reservedBy } from './requests.js';
import type { Positions, ViewedPosition } from './views.js';

interface Tally {
  readonly lots: Map<string, { readonly lot: Lot; readonly qty: Decimal }>;
  /** Opening lots dated after the view. An immediate trade can use one before its date, and it counts from then. */
  readonly early: Map<string, LotMovement>;
  cost: Decimal;
  /** After every event so far, counted or not: an event's own cost is the change in this. */
  latestCost: string;
}

interface Claim {
  readonly productId: string;
  readonly qty: string;
}

/** Adds up an account's decisions, in order, into its positions at the end of a date. */
export class PositionsAsOf {
  readonly #tallies = new Map<string, Tally>();
  readonly #reservations = new Map<string, Claim>();
  readonly #freezes = new Map<string, Claim>();

  constructor(private readonly date: IsoDate) {}

  add({ events, at, groupId }: AccountDecision): void {
    const happened = dateOf(Date.parse(at)) <= this.date;
    for (const event of events) {
      const movement = movementOf(event);
      if (movement) this.#move(movement);
      // An order counts from its trade date, and its shares are no longer reserved from then.
      if (event.type === 'LotsDebited' && event.data.trade_date <= this.date)
        this.#reservations.delete(groupId);
      if (happened) this.#claim(event, groupId);
    }
  }

  positions(): Positions {
    return new Map(
      Array.from(this.#tallies, ([productId, tally]) => [productId, this.#position(productId, tally)]),
    );
  }

  #move({ productId, holding, lots }: Movement): void {
    const tally: Tally = this.#tallies.get(productId) ?? {
      lots: new Map(),
      early: new Map(),
      cost: ZERO,
      latestCost: '0',
    };
    this.#tallies.set(productId, tally);
    const counted = lots.filter(({ date }) => date <= this.date);
    for (const moved of lots) {
      if (moved.date > this.date && moved.cost !== undefined) tally.early.set(moved.lot.lot_id, moved);
    }
    for (const { lot, qty } of counted) {
      const known = tally.lots.get(lot.lot_id);
      const early = known ? undefined : tally.early.get(lot.lot_id);
      tally.lots.set(lot.lot_id, { lot, qty: (known?.qty ?? decimal(early?.qty ?? '0')).plus(qty) });
      if (early) tally.cost = tally.cost.plus(early.cost ?? '0');
    }
    tally.cost = tally.cost.plus(
      counted.length === lots.length
        ? decimal(holding.cost_amount).minus(tally.latestCost)
        : sum(counted.map(({ cost }) => cost ?? '0')),
    );
    tally.latestCost = holding.cost_amount;
  }

  #claim({ type, data }: AccountEvent, groupId: string): void {
    if (type === 'ConvertRequested' || type === 'RedeemRequested') {
      const reserved = data.dealing === 'order' ? reservedBy(data.request) : undefined;
      if (reserved) this.#reservations.set(groupId, reserved);
    } else if (type === 'OrderCancelled' || type === 'OrderFailed' || type === 'OrderExpired') {
      this.#reservations.delete(groupId);
    } else if (type === 'SharesFrozen') {
      this.#freezes.set(data.freeze_id, { productId: data.product_id, qty: data.qty });
    } else if (type === 'SharesReleased') {
      this.#freezes.delete(data.freeze.freeze_id);
    }
  }

  #position(productId: string, tally: Tally): ViewedPosition {
    const all = [...tally.lots.values()];
    const claimed = (claims: Map<string, Claim>): Decimal =>
      sum([...claims.values()].filter((claim) => claim.productId === productId).map(({ qty }) => qty));
    const lots = all.filter(({ qty }) => !qty.isZero()).map(({ lot, qty }) => withRemainder(lot, qty));
    return {
      holding: { qty: fixed2(sum(all.map(({ qty }) => qty))), cost_amount: fixed2(atLeastZero(tally.cost)) },
      lots: lots.sort((a, b) => (isOlder(a, b) ? -1 : 1)),
      start: 0,
      reserved: claimed(this.#reservations),
      frozen: claimed(this.#freezes),
    };
  }
}
