import { positionAt } from '../account/account.js';
import { applyPosting } from '../account/fold.js';
import { compareAge, lotList, restrictionOf, type Lot } from '../account/lots.js';
import { positionKey, type Place } from '../account/place.js';
import type { Claim, Posting } from '../account/postings.js';
import { emptyAccount } from '../account/state.js';
import { paidThrough, unpaidIncome } from '../account/unpaid-income.js';
import { productOf, type CatalogView } from '../catalog/catalog.js';
import { dateOf, laterOf, type IsoDate } from '../dates.js';
import {
  atLeastZero,
  centsOf,
  fromCents,
  moneyText,
  sharesText,
  sum,
  ZERO,
  type Decimal,
} from '../decimal.js';
import { ACCOUNT_EVENTS, postingsOf, type AccountDecision } from '../kinds/registry.js';
import { costOfRest } from '../pricing/holding.js';
import { withRemainder } from '../pricing/redemption.js';
import { UndoLog } from '../undo-log.js';
import type { LotId, ProductId } from '../units.js';
import type { Positions, ViewedPosition } from './holdings.js';
import { spreadInterim } from './interim-shares.js';
import { restoreEarners, saveEarners, type Detail, type SavedPositions } from './saved-positions.js';

interface Tally extends Place {
  /** Without the detail of lots, those that have the same dates are one. */
  readonly lots: Map<LotId, { readonly lot: Lot; readonly qty: Decimal }>;
  qty: Decimal;
  cost: Decimal;
  /** The shares that the movement under way has taken so far. They take their part of the cost together. */
  leaving: Decimal;
  /** Opening lots dated after the view. One that is used by then counts from its first use. */
  readonly earlyLots: Map<LotId, Posting>;
  /** What trades after the view took at a NAV from before it. A late split may have to scale those shares. */
  readonly soldLater: Map<LotId, Decimal>;
  /** The shares of a late split that name no lot. */
  interim: Decimal;
}

/** Adds up an account's decisions, in order, into its positions at the end of a date. */
export class PositionsAsOf {
  readonly #tallies = new Map<string, Tally>();
  readonly #claims = new Map<string, Claim>();

  /** Only the holdings of the funds that accrue income, with none of the carries and payments that came later. */
  readonly #earners = emptyAccount('');

  /** Whether the view has shares of a late split, which can be placed only among lots that are told apart. */
  needsLots = false;

  /** With `saved`, it takes the decisions that came after those. */
  constructor(
    private readonly date: IsoDate,
    private readonly accruing: ReadonlySet<ProductId> = new Set(),
    private readonly detail: Detail = 'lots',
    saved?: SavedPositions,
  ) {
    for (const { lots, qty, cost, ...place } of saved?.tallies ?? []) {
      const tally = Object.assign(this.#tallyOf(place), { qty, cost });
      for (const entry of lots) tally.lots.set(entry.lot.lot_id, entry);
    }
    for (const claim of saved?.claims ?? []) this.#claims.set(claim.id, claim);
    restoreEarners(this.#earners, saved?.earners ?? []);
  }

  add(decision: AccountDecision): void {
    const postings = postingsOf(decision);
    this.#followClaims(decision, postings);
    if (this.accruing.size > 0) this.#followIncome(decision, postings);
    for (const posting of postings) {
      const tally = this.#tallyOf(posting);
      if (posting.date <= this.date) {
        count(tally, posting, this.detail);
        // An order counts from its trade date, and its shares are no longer reserved from then.
        this.#claims.delete(posting.groupId);
      } else if (posting.lot && posting.kind === 'opening') tally.earlyLots.set(posting.lot.lot_id, posting);
      else noteSale(tally, posting, this.date);
    }
    this.#countInterim(postings);
  }

  /** For a view of `latest` or a later day to go on from. All the decisions so far must count by that day. */
  save(latest: IsoDate): SavedPositions {
    // Shares that can be sold by then need no lot in a view of holdings.
    const isNeedless = (lot: Lot): boolean =>
      this.detail === 'holdings' && laterOf(lot.confirmed_at, restrictionOf(lot)) <= latest;
    for (const [id, { qty }] of this.#claims) if (qty === '0.00') this.#claims.delete(id);
    const tallies = Array.from(this.#tallies.values(), ({ productId, distributorId, qty, cost, lots }) => {
      for (const [id, entry] of lots) if (entry.qty.isZero() || isNeedless(entry.lot)) lots.delete(id);
      return { productId, distributorId, qty, cost, lots: [...lots.values()] };
    });
    return { tallies, claims: [...this.#claims.values()], earners: saveEarners(this.#earners) };
  }

  /** Ask after the last decision. */
  positions(): Positions {
    return new Map(Array.from(this.#tallies, ([key, tally]) => [key, this.#position(key, tally)]));
  }

  unpaidIncome(place: Place, catalog: CatalogView): Decimal {
    const position = positionAt(this.#earners, place);
    if (!position) return ZERO;
    // An order counts from its trade date, and so does the income that it settled for the closed days after that.
    const through = paidThrough(position, this.date);
    return unpaidIncome(position, productOf(catalog, place.productId), catalog, through);
  }

  #countInterim(postings: readonly Posting[]): void {
    const interim = postings.filter(({ kind, lot, date }) => kind === 'split' && !lot && date <= this.date);
    if (!interim[0]) return;
    const tally = this.#tallyOf(interim[0]);
    const qty = sum(interim.map((each) => each.qty));
    if (qty.isZero()) return;
    this.needsLots = true;
    tally.qty = tally.qty.plus(qty);
    tally.interim = tally.interim.plus(qty);
  }

  /** A movement changes claims from its own date, even if it was decided later, but only those that were there by then. */
  #followClaims(decision: AccountDecision, [first]: readonly Posting[]): void {
    const isLater = dateOf(Date.parse(decision.at)) > this.date;
    if (isLater && (!first || first.date > this.date)) return;
    for (const { type, data } of decision.events) {
      for (const claim of ACCOUNT_EVENTS[type].claims?.(data, decision) ?? [])
        if (!isLater || type === 'RedemptionDeferred' || this.#claims.has(claim.id))
          this.#claims.set(claim.id, claim);
    }
  }

  #followIncome(decision: AccountDecision, postings: readonly Posting[]): void {
    for (const posting of postings) {
      if (this.accruing.has(posting.productId) && (posting.lot || posting.date <= this.date))
        applyPosting(this.#earners, posting, UndoLog.NONE);
    }
    for (const { type, data } of decision.events) {
      if (type === 'IncomeCarried' && data.date <= this.date && this.accruing.has(data.product_id))
        ACCOUNT_EVENTS[type].evolve?.(this.#earners, data, UndoLog.NONE, decision);
    }
  }

  #tallyOf(place: Place): Tally {
    const tally: Tally = this.#tallies.get(positionKey(place)) ?? {
      productId: place.productId,
      distributorId: place.distributorId,
      lots: new Map(),
      qty: ZERO,
      cost: ZERO,
      earlyLots: new Map(),
      soldLater: new Map(),
      interim: ZERO,
      leaving: ZERO,
    };
    this.#tallies.set(positionKey(place), tally);
    return tally;
  }

  #position(key: string, tally: Tally): ViewedPosition {
    const all = spreadInterim([...tally.lots.values()], tally.interim, tally.soldLater);
    const claims = [...this.#claims.values()].filter(
      (claim) => positionKey(claim) === key && (claim.endsOn ?? this.date) >= this.date,
    );
    const claimed = (as: Claim['as']): Decimal =>
      sum(claims.filter((claim) => claim.as === as).map(({ qty }) => qty));
    const lots = all.filter(({ qty }) => !qty.isZero()).map(({ lot, qty }) => withRemainder(lot, qty));
    return {
      productId: tally.productId,
      distributorId: tally.distributorId,
      holding: { qty: sharesText(tally.qty), cost_amount: moneyText(tally.cost) },
      lots: lotList(lots.sort(compareAge)),
      orders: [],
      restrictedUntil: lots.reduce<IsoDate>((date, lot) => laterOf(date, restrictionOf(lot)), ''),
      reserved: claimed('reserved'),
      frozen: claimed('frozen'),
    };
  }
}

function lotOfItsDates(lot: Lot): Lot {
  return { ...lot, lot_id: `${lot.confirmed_at} ${lot.unlocks_on} ${lot.arrived_on}` };
}

function noteSale({ soldLater }: Tally, { lot, qty, leg }: Posting, viewDate: IsoDate): void {
  if (lot && leg && leg.nav_date < viewDate && qty.startsWith('-'))
    soldLater.set(lot.lot_id, (soldLater.get(lot.lot_id) ?? ZERO).minus(qty));
}

/** The cost that a debit left will not do: it may include that of shares which count from a later date. */
function count(tally: Tally, { lot, qty, cost, isLast }: Posting, detail: Detail): void {
  if (!lot) return;
  const early = tally.earlyLots.get(lot.lot_id);
  if (early && tally.earlyLots.delete(lot.lot_id)) count(tally, early, detail);
  const counted = detail === 'lots' ? lot : lotOfItsDates(lot);
  tally.lots.set(counted.lot_id, {
    lot: counted,
    qty: (tally.lots.get(counted.lot_id)?.qty ?? ZERO).plus(qty),
  });
  tally.qty = tally.qty.plus(qty);
  if (cost === null) tally.leaving = tally.leaving.minus(qty);
  else tally.cost = atLeastZero(tally.cost.plus(cost));
  if (!isLast) return;
  if (tally.qty.lte(0)) tally.cost = ZERO;
  else if (!tally.leaving.isZero()) {
    const left = centsOf(tally.qty);
    tally.cost = fromCents(costOfRest(centsOf(tally.cost), left + centsOf(tally.leaving), left));
  }
  tally.leaving = ZERO;
}
