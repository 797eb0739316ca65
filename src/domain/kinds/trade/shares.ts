import type { Account, Position } from '../../account/account.js';
import {
  freeQty,
  insufficientShares,
  sellableQty,
  unreservedLots,
  usableLots,
  usableQty,
} from '../../account/free-shares.js';
import { positionOn } from '../../account/freezes.js';
import { oldestFirst } from '../../account/lots.js';
import type { Fund } from '../../catalog/fund.js';
import {
  atLeastZero,
  cut2,
  decimal,
  memoizedDecimal,
  quotient,
  smaller,
  ZERO,
  Decimal,
} from '../../decimal.js';
import { LedgerError } from '../../errors.js';
import { offersOf, takeFirstIn, withRemainder, type Take } from '../../pricing/redemption.js';
import { follows } from '../../rules-version.js';
import { navOf, placeIn, type Deal } from './deal.js';
import { say } from './wording.js';

interface Asked {
  readonly position: Position;
  readonly requestedQty: Decimal;
  /** What the day's ratio leaves of them. */
  readonly qty: Decimal;
  readonly free: Decimal;
}

/** Which shares leave the fund. */
export interface SharePlan extends Omit<Asked, 'free'> {
  readonly takes: readonly Take[];
  readonly forcedFullTransfer: boolean;
  /** A remainder below the minimum holding, redeemed for cash. */
  readonly forcedRedemption: { readonly qty: Decimal; readonly takes: readonly Take[] } | undefined;
}

/** All the shares that are asked for must be there, whatever part of them the day pays. */
export function checkEnoughShares(account: Account, deal: Deal, fund: Fund): Omit<Asked, 'qty'> {
  const position = positionOn(account, placeIn(deal, fund), deal.today);
  const requestedQty = requestedQtyOf(deal, fund);
  const free = position ? freeFor(deal, position, requestedQty) : ZERO;
  if (!position || requestedQty.gt(free))
    throw insufficientShares(placeIn(deal, fund), position, requestedQty, free, deal);
  return { position, requestedQty, free };
}

/** The part of step 2 of the rules that an order must pass to be accepted. */
export function checkShares(account: Account, deal: Deal, fund: Fund): Asked {
  const { position, requestedQty, free } = checkEnoughShares(account, deal, fund);
  const ratio = deal.confirming?.ratio;
  const qty = ratio ? cut2(requestedQty.times(ratio)) : requestedQty;
  if (qty.isZero()) throw new LedgerError('BELOW_MIN_QTY', say.tooSmall());
  const hasMinimum = !ratio && !deal.confirming?.order.deferred_from;
  if (
    hasMinimum &&
    qty.lt(memoizedDecimal(fund.terms.min_redeem_qty)) &&
    qty.lt(freeToAskFor(deal, position, requestedQty))
  )
    throw belowMinimum(fund);
  return { position, requestedQty, qty, free };
}

/** Step 2 of the rules. */
export function planShares(account: Account, deal: Deal, fund: Fund): SharePlan {
  const { position, requestedQty, qty: asked, free } = checkShares(account, deal, fund);
  const left = free.minus(asked);
  const tooFewLeft =
    !deal.confirming?.ratio &&
    !left.isZero() &&
    left.lt(memoizedDecimal(fund.terms.min_hold_qty)) &&
    free.eq(position.holding.qty);
  const forcedFullTransfer = tooFewLeft && fund.terms.min_hold_action === 'force_transfer';
  const qty = forcedFullTransfer ? free : asked;

  // The oldest shares belong to the pending orders, so that confirming one finds lots old enough to use.
  const offers = deal.confirming
    ? offersOf(usableLots(position, deal), ZERO)
    : unreservedLots(position, deal);
  const takes = takeFirstIn(offers, qty);
  const isLimited = deal.dealing === 'immediate' || !follows(deal.rulesVersion, 'ordersTakeAnyNumberOfLots');
  if (isLimited && takes.length > deal.policy.CONVERT_BATCH_MAX_LOTS) throw tooManyLots(takes.length, deal);
  const forcedRedemption =
    tooFewLeft && !forcedFullTransfer ? { qty: left, takes: takeTheRest(position, left, qty) } : undefined;
  return { position, requestedQty, qty, takes, forcedFullTransfer, forcedRedemption };
}

function requestedQtyOf({ request, tradeDate }: Deal, fund: Fund): Decimal {
  if ('qty' in request && request.qty !== undefined) return decimal(request.qty);
  const amount = 'amount' in request ? request.amount : undefined;
  return quotient(decimal(amount ?? '0'), memoizedDecimal(navOf(fund, tradeDate).nav), 2);
}

/** What a request may ask for. An order that is being confirmed counts as if it were placed again. */
function freeToAskFor(deal: Deal, position: Position, requestedQty: Decimal): Decimal {
  const own = deal.confirming ? requestedQty : ZERO;
  if (deal.dealing === 'order' && !follows(deal.rulesVersion, 'frozenSharesMayBeTheNewest')) {
    const tooNew = decimal(position.holding.qty).minus(usableQty(position, deal));
    return atLeastZero(freeQty(position).plus(own).minus(tooNew));
  }
  if (!deal.confirming) return sellableQty(position, deal);
  return sellableQty({ ...position, reserved: position.reserved.minus(own), orders: [] }, deal);
}

function freeFor(deal: Deal, position: Position, requestedQty: Decimal): Decimal {
  if (!deal.confirming) return freeToAskFor(deal, position, requestedQty);
  // Its own reservation is its to use. Later orders may rest on lots that are too new for this one.
  // Where a freeze has overridden the orders, the oldest get what is not frozen.
  const unfrozen = decimal(position.holding.qty).minus(position.frozen);
  const own = Decimal.max(freeQty(position).plus(requestedQty), smaller(requestedQty, unfrozen));
  return smaller(own, usableQty(position, deal));
}

function takeTheRest(position: Position, rest: Decimal, alreadyTaken: Decimal): Take[] {
  const takes = takeFirstIn(offersOf(oldestFirst(position), alreadyTaken), rest);
  return takes.map(({ lot, qty }) => ({ lot: withRemainder(lot, ZERO), qty }));
}

function belowMinimum({ id, terms: { min_redeem_qty } }: Fund): LedgerError {
  return new LedgerError('BELOW_MIN_QTY', say.belowMinimumSale({ product_id: id, minimum: min_redeem_qty }), {
    product_id: id,
    min_redeem_qty,
  });
}

function tooManyLots(count: number, { policy }: Deal): LedgerError {
  const max_lots = policy.CONVERT_BATCH_MAX_LOTS;
  const message = say.tooManyLots({ count, limit: max_lots });
  return new LedgerError('TOO_MANY_LOTS', message, { batch_count: count, max_lots });
}
