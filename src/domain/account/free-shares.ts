import { addDays, type IsoDate } from '../dates.js';
import {
  atLeastZero,
  centsOf,
  decimal,
  fromCents,
  sharesText,
  smaller,
  sum,
  ZERO,
  type Decimal,
} from '../decimal.js';
import { LedgerError } from '../errors.js';
import { DIRECT, type LotId } from '../units.js';
import { reservedBy, type Dealing } from '../kinds/trade/requests.js';
import { offersOf, type Offer } from '../pricing/redemption.js';
import { groupBy } from '../slices.js';
import type { Position } from './account.js';
import { newestFirst, oldestFirst, type Holding, type Lot } from './lots.js';
import type { Place } from './place.js';
import { say } from './wording.js';

/** What decides which of a holding's shares can be used, now or as of a date. */
export interface Claimed extends Pick<
  Position,
  'lots' | 'reserved' | 'frozen' | 'orders' | 'restrictedUntil'
> {
  readonly holding: Pick<Holding, 'qty'>;
}

/** A trade, as far as the choice of its lots goes. */
export interface Sale {
  readonly tradeDate: IsoDate;
  readonly dealing: Dealing;
}

/** Shares that are neither frozen nor promised to a pending order. They may still be locked. */
export function freeQty(position: Claimed | undefined): Decimal {
  if (!position) return ZERO;
  const held = decimal(position.holding.qty);
  return position.frozen.isZero() && position.reserved.isZero()
    ? held
    : held.minus(position.frozen).minus(position.reserved);
}

/** What a new trade may take: `max(0, min(qty − frozen, shares unlocked and old enough) − reserved)`. */
export function sellableQty(position: Claimed, sale: Sale): Decimal {
  let most = freeQty(position);
  if (sale.dealing === 'immediate' && position.restrictedUntil <= sale.tradeDate) return atLeastZero(most);
  let ahead = reservedAhead(position, sale);
  most = smaller(most, usableQty(position, sale).minus(ahead));
  // An order that comes late goes ahead of those for later days, and must leave each of them enough.
  for (const { trade_date, request } of ordersBehind(position, sale)) {
    ahead = ahead.plus(reservedBy(request)?.qty ?? 0);
    most = smaller(most, usableQty(position, { tradeDate: trade_date, dealing: 'order' }).minus(ahead));
  }
  return atLeastZero(most);
}

/** The shares of the orders that take their lots before this trade does. */
function reservedAhead(position: Claimed, sale: Sale): Decimal {
  return ordersBehind(position, sale).reduce(
    (ahead, { request }) => ahead.minus(reservedBy(request)?.qty ?? 0),
    position.reserved,
  );
}

/** The shares that are unlocked and old enough, whoever has a claim on them. */
export function usableQty(position: Claimed, sale: Sale): Decimal {
  let cents = centsOf(position.holding.qty);
  for (const lot of unusableLots(position, sale)) cents -= centsOf(lot.remain_qty);
  return fromCents(cents);
}

/** Oldest first. Those that are only too new come last anyway, so they are passed over only among locked ones. */
export function* usableLots(position: Claimed, sale: Sale): Generator<Lot> {
  const isRestricted = position.restrictedUntil > sale.tradeDate;
  for (const lot of oldestFirst(position)) if (!isRestricted || isUsable(lot, sale)) yield lot;
}

/**
 * The lots that a new trade may use, or all of them for a movement that takes locked shares too, oldest first.
 * The orders ahead of it keep the oldest shares that they can use, which need not be the oldest that it can.
 */
export function* unreservedLots(position: Claimed, sale?: Sale): Generator<Offer> {
  const { orders, reserved, restrictedUntil } = position;
  if (restrictedUntil <= (orders[0]?.trade_date ?? restrictedUntil)) {
    yield* sale
      ? offersOf(usableLots(position, sale), reservedAhead(position, sale))
      : offersOf(oldestFirst(position), reserved);
    return;
  }
  const ahead = orders.slice(0, orders.length - (sale ? ordersBehind(position, sale).length : 0));
  let offers = offersOf(oldestFirst(position), ZERO);
  for (const [tradeDate, own] of groupBy(ahead, (order) => order.trade_date)) {
    const qty = sum(own.map(({ request }) => reservedBy(request)?.qty ?? ZERO));
    offers = setAside(offers, qty, { tradeDate, dealing: 'order' });
  }
  for (const offer of offers) if (!sale || isUsable(offer.lot, sale)) yield offer;
}

/** A lot, with the shares of it that no order has reserved. */
export function openLot(position: Position, lotId: LotId): Offer | undefined {
  for (const offer of unreservedLots(position)) if (offer.lot.lot_id === lotId) return offer;
  return undefined;
}

function* setAside(offers: Iterable<Offer>, qty: Decimal, sale: Sale): Generator<Offer> {
  let wanted = qty;
  for (const offer of offers) {
    const taken = isUsable(offer.lot, sale) ? smaller(wanted, offer.free) : ZERO;
    wanted = wanted.minus(taken);
    yield { ...offer, free: offer.free.minus(taken) };
  }
}

function isUsable(lot: Lot, sale: Sale): boolean {
  return !isLocked(lot, sale) && usableFrom(lot, sale) <= sale.tradeDate;
}

/** Says what holds the other shares back, and until when. Without a `sale`, locks and age do not count. */
export function insufficientShares(
  place: Place & { lotId?: LotId },
  position: Claimed | undefined,
  wanted: Decimal,
  free: Decimal,
  sale?: Sale,
): LedgerError {
  const { productId, distributorId, lotId } = place;
  const { frozen = ZERO, reserved = ZERO, orders = [] } = position ?? {};
  const locked = { qty: ZERO, until: null as IsoDate | null };
  const tooNew = { ...locked };
  for (const lot of position && sale ? unusableLots(position, sale) : []) {
    const [part, until] = isLocked(lot, sale as Sale)
      ? [locked, lot.unlocks_on as IsoDate]
      : [tooNew, usableFrom(lot, sale as Sale)];
    part.qty = part.qty.plus(lot.remain_qty);
    if (part.until === null || until < part.until) part.until = until;
  }
  const reservedUntil = orders[0]?.confirm_date ?? null;
  const heldBack = [
    [frozen, null, say.someFrozen],
    [reserved, reservedUntil, say.someReserved],
    [locked.qty, locked.until, say.someLocked],
    [tooNew.qty, tooNew.until, say.someTooNew],
  ] as const;
  const why = [
    ...heldBack.flatMap(([qty, date, reason]) =>
      qty.isZero() ? [] : [reason({ qty: sharesText(qty), date })],
    ),
    position ? say.askForFewer() : say.holdsNone({ distributor_id: distributorId }),
  ];
  const shortfall = {
    product_id: lotId ? say.inLot({ product_id: productId, lot_id: lotId }) : productId,
    free: sharesText(atLeastZero(free)),
    wanted: sharesText(wanted),
    why,
  };
  return new LedgerError(
    'INSUFFICIENT_SHARES',
    distributorId === DIRECT
      ? say.tooFewFree(shortfall)
      : say.tooFewFreeAt({ ...shortfall, distributor_id: distributorId }),
    {
      product_id: productId,
      distributor_id: distributorId,
      requested_qty: sharesText(wanted),
      free_qty: sharesText(atLeastZero(free)),
      frozen_qty: sharesText(frozen),
      reserved_qty: sharesText(reserved),
      reserved_until: reservedUntil,
      locked_qty: sharesText(locked.qty),
      unlocks_on: locked.until,
      too_new_qty: sharesText(tooNew.qty),
      sellable_from: tooNew.until,
    },
  );
}

function ordersBehind({ orders }: Claimed, { tradeDate, dealing }: Sale): Claimed['orders'] {
  if (dealing === 'immediate') return [];
  return orders.slice(orders.findLastIndex((order) => order.trade_date <= tradeDate) + 1);
}

function* unusableLots(position: Claimed, sale: Sale): Generator<Lot> {
  const isRestricted = position.restrictedUntil > sale.tradeDate;
  for (const lot of newestFirst(position)) {
    if (!isUsable(lot, sale)) yield lot;
    else if (!isRestricted) return;
  }
}

function isLocked({ unlocks_on = '' }: Lot, { tradeDate }: Sale): boolean {
  return unlocks_on > tradeDate;
}

/** An order takes only lots that were confirmed before its day. No trade takes one that had not arrived. */
function usableFrom({ confirmed_at, arrived_on }: Lot, { dealing }: Sale): IsoDate {
  return arrived_on ?? (dealing === 'order' ? addDays(confirmed_at, 1) : '');
}
