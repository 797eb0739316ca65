import { freeQty, insufficientShares, type Account, type Position } from '../../account/account.js';
import { newestFirst, oldestFirst } from '../../account/lots.js';
import type { Fund } from '../../catalog/fund.js';
import type { IsoDate } from '../../dates.js';
import {
  atLeastZero,
  cut2,
  decimal,
  memoizedDecimal,
  quotient,
  smaller,
  ZERO,
  type Decimal,
} from '../../decimal.js';
import { LedgerError } from '../../errors.js';
import { takeFirstIn, withRemainder, type Take } from '../../pricing/redemption.js';
import { navOf, type Deal } from './deal.js';

/** Which shares leave the fund. */
export interface SharePlan {
  readonly position: Position;
  readonly requestedQty: Decimal;
  readonly qty: Decimal;
  readonly takes: readonly Take[];
  readonly forcedFullTransfer: boolean;
  /** A remainder below the minimum holding, redeemed for cash. */
  readonly forcedRedemption: { readonly qty: Decimal; readonly takes: readonly Take[] } | undefined;
}

/** Step 2 of the rules. An order that is only being accepted leaves the minimum holding for its confirmation. */
export function planShares(account: Account, deal: Deal, fund: Fund, applyMinHolding: boolean): SharePlan {
  const position = account.portfolio.positions.get(fund.id);
  const requestedQty = requestedQtyOf(deal, fund);
  const free = position ? freeFor(deal, position, requestedQty) : ZERO;
  if (!position || requestedQty.gt(free)) throw insufficientShares(fund.id, requestedQty, free);

  const ratio = deal.confirming?.ratio;
  let qty = ratio ? cut2(requestedQty.times(ratio)) : requestedQty;
  if (qty.isZero())
    throw new LedgerError('BELOW_MIN_QTY', 'The trade comes to less than 0.01 share. Trade more.');
  if (
    !ratio &&
    qty.lt(memoizedDecimal(fund.terms.min_redeem_qty)) &&
    qty.lt(freeToAskFor(deal, position, requestedQty))
  )
    throw belowMinimum(fund);

  const left = free.minus(qty);
  const tooFewLeft =
    applyMinHolding &&
    !ratio &&
    !left.isZero() &&
    left.lt(memoizedDecimal(fund.terms.min_hold_qty)) &&
    free.eq(position.holding.qty);
  const forcedFullTransfer = tooFewLeft && fund.terms.min_hold_action === 'force_transfer';
  if (forcedFullTransfer) qty = free;

  // The oldest shares belong to the pending orders, so that confirming one finds lots old enough to use.
  const takes = takeFirstIn(oldestFirst(position), qty, deal.confirming ? ZERO : position.reserved);
  if (takes.length > deal.policy.CONVERT_BATCH_MAX_LOTS) throw tooManyLots(takes.length, deal);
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
  const free = freeQty(position);
  if (deal.dealing === 'immediate') return free;
  return atLeastZero(
    free.plus(deal.confirming ? requestedQty : ZERO).minus(qtyConfirmedFrom(position, deal.tradeDate)),
  );
}

function freeFor(deal: Deal, position: Position, requestedQty: Decimal): Decimal {
  if (!deal.confirming) return freeToAskFor(deal, position, requestedQty);
  // Its own reservation is its to use. Later orders may rest on lots that are too new for this one.
  const oldEnough = decimal(position.holding.qty).minus(qtyConfirmedFrom(position, deal.tradeDate));
  return smaller(freeQty(position).plus(requestedQty), oldEnough);
}

function qtyConfirmedFrom(position: Position, date: IsoDate): Decimal {
  let qty = ZERO;
  for (const lot of newestFirst(position)) {
    if (lot.confirmed_at < date) break;
    qty = qty.plus(lot.remain_qty);
  }
  return qty;
}

function takeTheRest(position: Position, rest: Decimal, alreadyTaken: Decimal): Take[] {
  const takes = takeFirstIn(oldestFirst(position), rest, alreadyTaken);
  return takes.map(({ lot, qty }) => ({ lot: withRemainder(lot, ZERO), qty }));
}

function belowMinimum({ id, terms: { min_redeem_qty } }: Fund): LedgerError {
  return new LedgerError(
    'BELOW_MIN_QTY',
    `${id} redeems at least ${min_redeem_qty} shares at a time. Ask for that many, or for all your free shares.`,
    { product_id: id, min_redeem_qty },
  );
}

function tooManyLots(count: number, { policy }: Deal): LedgerError {
  const max = policy.CONVERT_BATCH_MAX_LOTS;
  return new LedgerError(
    'TOO_MANY_LOTS',
    `The trade spans ${count} lots, and the limit is ${max}. Split it.`,
    {
      batch_count: count,
      max_lots: max,
    },
  );
}
