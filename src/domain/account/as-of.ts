import { dateOf, type IsoDate } from '../dates.js';
import { atLeastZero, decimal, padded2, sum, ZERO, type Decimal } from '../decimal.js';
import type { AccountDecision } from '../decision.js';
import { costOfRest } from '../pricing/holding.js';
import { withRemainder } from '../pricing/redemption.js';
import type { AccountEvent, Lot } from './events.js';
import { isOlder } from './lot-queue.js';
import { isEarly, movementOf, type LotMovement, type Movement } from './movements.js';
import { reservedBy } from './requests.js';
import type { Positions, ViewedPosition } from './views.js';

interface Tally {
  readonly lots: Map<string, { readonly lot: Lot; readonly qty: Decimal }>;
  qty: Decimal;
  cost: Decimal;
  /** Opening lots dated after the view. One that is used by then counts from its first use. */
  readonly earlyLots: Map<string, LotMovement>;
  /** After every event so far, counted or not: a credit's own cost is the change in this. */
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

  add(decision: AccountDecision): void {
    const { events, at, groupId } = decision;
    const happened = dateOf(Date.parse(at)) <= this.date;
    for (const event of events) {
      const movement = movementOf(event);
      if (movement) this.#move(decision, event, movement);
      // An order counts from its trade date, and its shares are no longer reserved from then.
      if (event.type === 'LotsDebited' && event.data.trade_date <= this.date)
        this.#reservations.delete(groupId);
      if (happened) this.#claim(event, groupId);
    }
  }

  /** Ask after the last decision. */
  positions(): Positions {
    return new Map(
      Array.from(this.#tallies, ([productId, tally]) => [productId, this.#position(productId, tally)]),
    );
  }

  #tallyOf(productId: string): Tally {
    const tally: Tally = this.#tallies.get(productId) ?? {
      lots: new Map(),
      qty: ZERO,
      cost: ZERO,
      earlyLots: new Map(),
      latestCost: '0',
    };
    this.#tallies.set(productId, tally);
    return tally;
  }

  #move(decision: AccountDecision, event: AccountEvent, { productId, holding, lots }: Movement): void {
    const tally = this.#tallyOf(productId);
    const costAdded = decimal(holding.cost_amount).minus(tally.latestCost);
    tally.latestCost = holding.cost_amount;
    const taken: LotMovement[] = [];
    for (const moved of lots) {
      if (moved.date > this.date) {
        if (isEarly(moved, decision)) tally.earlyLots.set(moved.lot.lot_id, moved);
      } else if (moved.qty.startsWith('-')) taken.push(moved);
      else credit(tally, moved, moved.cost ?? costAdded);
    }
    const statedCost = event.type === 'SharesAdjusted' ? event.data.adjustment.cost_amount : undefined;
    if (taken.length > 0) debit(tally, taken, statedCost);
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
      holding: { qty: padded2(tally.qty), cost_amount: padded2(tally.cost) },
      lots: lots.sort((a, b) => (isOlder(a, b) ? -1 : 1)),
      start: 0,
      reserved: claimed(this.#reservations),
      frozen: claimed(this.#freezes),
    };
  }
}

function credit(tally: Tally, moved: LotMovement, cost: Decimal | string): void {
  count(tally, moved);
  tally.cost = tally.cost.plus(cost);
}

/** The cost that the event removed will not do: it may include that of shares which count from a later date. */
function debit(tally: Tally, taken: readonly LotMovement[], statedCost: string | undefined): void {
  for (const { lot } of taken) {
    const early = tally.earlyLots.get(lot.lot_id);
    if (early) credit(tally, early, early.cost ?? ZERO);
    tally.earlyLots.delete(lot.lot_id);
  }
  const held = tally.qty;
  for (const moved of taken) count(tally, moved);
  if (tally.qty.lte(0)) tally.cost = ZERO;
  else if (statedCost === undefined) tally.cost = costOfRest(tally.cost, held, tally.qty);
  else tally.cost = atLeastZero(tally.cost.minus(statedCost));
}

function count(tally: Tally, { lot, qty }: LotMovement): void {
  tally.lots.set(lot.lot_id, { lot, qty: (tally.lots.get(lot.lot_id)?.qty ?? ZERO).plus(qty) });
  tally.qty = tally.qty.plus(qty);
}
