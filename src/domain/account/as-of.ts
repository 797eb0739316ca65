import { dateOf, type IsoDate } from '../dates.js';
import { atLeastZero, decimal, fixed2, sum, ZERO, type Decimal } from '../decimal.js';
import type { AccountDecision } from '../decision.js';
import { withRemainder } from '../pricing/redemption.js';
import type { AccountEvent, Lot } from './events.js';
import { isOlder } from './lot-queue.js';
import { EarlyLots, movementOf, type Movement } from './movements.js';
import { reservedBy } from './requests.js';
import type { Positions, ViewedPosition } from './views.js';

interface Tally {
  readonly lots: Map<string, { readonly lot: Lot; readonly qty: Decimal }>;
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
  readonly #earlyLots = new EarlyLots();
  readonly #reservations = new Map<string, Claim>();
  readonly #freezes = new Map<string, Claim>();

  constructor(private readonly date: IsoDate) {}

  add(decision: AccountDecision): void {
    const { events, at, groupId } = decision;
    const happened = dateOf(Date.parse(at)) <= this.date;
    for (const event of events) {
      const movement = movementOf(event);
      if (movement) this.#move(decision, movement);
      // An order counts from its trade date, and its shares are no longer reserved from then.
      if (event.type === 'LotsDebited' && event.data.trade_date <= this.date)
        this.#reservations.delete(groupId);
      if (happened) this.#claim(event, groupId);
    }
  }

  /** Ask after the last decision. */
  positions(): Positions {
    for (const { productId, lot, qty, date, cost = '0' } of this.#earlyLots.release()) {
      if (date > this.date) continue;
      const tally = this.#tallyOf(productId);
      const used = tally.lots.get(lot.lot_id);
      tally.lots.set(lot.lot_id, { lot: used?.lot ?? lot, qty: (used?.qty ?? ZERO).plus(qty) });
      tally.cost = tally.cost.plus(cost);
    }
    return new Map(
      Array.from(this.#tallies, ([productId, tally]) => [productId, this.#position(productId, tally)]),
    );
  }

  #tallyOf(productId: string): Tally {
    const tally: Tally = this.#tallies.get(productId) ?? { lots: new Map(), cost: ZERO, latestCost: '0' };
    this.#tallies.set(productId, tally);
    return tally;
  }

  #move(decision: AccountDecision, movement: Movement): void {
    const { productId, holding, lots } = movement;
    const tally = this.#tallyOf(productId);
    const counted = this.#earlyLots.sift(decision, movement).filter(({ date }) => date <= this.date);
    for (const { lot, qty } of counted) {
      tally.lots.set(lot.lot_id, { lot, qty: (tally.lots.get(lot.lot_id)?.qty ?? ZERO).plus(qty) });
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
