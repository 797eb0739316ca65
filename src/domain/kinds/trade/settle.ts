import { nextLotId, positionAt, type Account } from '../../account/account.js';
import type { Context, TradeToScreen } from '../../account/context.js';
import { newLot } from '../../account/credit.js';
import type { Holding } from '../../account/lots.js';
import { unlessDirect } from '../../account/place.js';
import { withTotal } from '../../account/total.js';
import type { Fund } from '../../catalog/fund.js';
import { daysBetween } from '../../dates.js';
import { centsOf, centsText, figureOf, notBelowZero, sharesText } from '../../decimal.js';
import { LedgerError } from '../../errors.js';
import { tradeIdOf } from '../../ids.js';
import { boundedText, holdingAfterCredit, holdingAfterDebit } from '../../pricing/holding.js';
import { priceRedemption, type Take } from '../../pricing/redemption.js';
import {
  checkCoversFlatFee,
  feeOn,
  sharesFor,
  subscriptionFeeFor,
  topUpFee,
} from '../../pricing/subscription.js';
import { activityAfter } from '../../risk/memory.js';
import type { Money } from '../../units.js';
import { heldUntil, navOf, placeIn, type Deal } from './deal.js';
import type { Completion, Credit, Debit, OutSideCompletion, TradeEvent } from './events.js';
import { appliedAt } from './group.js';
import { incomeSettled } from './income.js';
import { checkDailyLimit, checkPurchase } from './purchases.js';
import { planShares, type SharePlan } from './shares.js';
import { say } from './wording.js';

/** A priced trade: its legs and its closing event, in order. */
export interface Settlement extends TradeToScreen {
  readonly events: readonly TradeEvent[];
}

interface Pricing {
  readonly account: Account;
  readonly deal: Deal;
  readonly context: Context;
}

/** Steps 2 and 3 of the rules: the one pricing path, for trades, confirmations, quotes and replays. */
export function settle(account: Account, deal: Deal, context: Context): Settlement {
  const pricing = { account, deal, context };
  const { request, from, into } = deal;
  if (into && !deal.confirming) checkPurchase(account, deal, into, context);
  if (request.trade_type === 'convert' && from && into) return convert(pricing, from, into);
  if (request.trade_type === 'redeem' && from) return redeem(pricing, from);
  if (request.trade_type === 'subscribe' && into) return subscribe(pricing, into, request.amount);
  throw new Error('A deal has no fund.');
}

function convert(pricing: Pricing, from: Fund, into: Fund): Settlement {
  const { account, deal, context } = pricing;
  const plan = planShares(account, deal, from);
  const [out, ...forced] = debitsFor(pricing, from, plan);
  const amount = centsOf(out.net_amount);
  const discount = discountOf(deal);
  const outFee = subscriptionFeeFor(from, amount, discount);
  const inFee = subscriptionFeeFor(into, amount, discount);
  checkCoversFlatFee(amount, inFee);
  const topUp = topUpFee(
    amount,
    outFee,
    inFee,
    into.terms.diff_fee_mode ?? deal.policy.CONVERT_DIFF_FEE_MODE,
  );
  const afterTopUp = amount - topUp.fee;
  const inAmount = out.income ? notBelowZero(afterTopUp + centsOf(out.income.paid)) : afterTopUp;
  checkDailyLimit(account, deal, into, inAmount, context);
  const credit = creditFor(pricing, into, inAmount, inAmount);
  return settlement(pricing, [out, ...forced], credit, (completion) => ({
    type: 'ConvertCompleted',
    data: Object.assign({}, completion, outSideOf(deal, plan), {
      diff_fee: centsText(topUp.fee),
      diff_fee_mode: topUp.mode,
      out_subscription: outFee,
      in_subscription: inFee,
    }),
  }));
}

function redeem(pricing: Pricing, from: Fund): Settlement {
  const plan = planShares(pricing.account, pricing.deal, from);
  return settlement(pricing, debitsFor(pricing, from, plan), undefined, (completion) => ({
    type: 'RedeemCompleted',
    data: { ...completion, ...outSideOf(pricing.deal, plan) },
  }));
}

function subscribe(pricing: Pricing, into: Fund, grossAmount: Money): Settlement {
  const amount = centsOf(grossAmount);
  const subscription = subscriptionFeeFor(into, amount, discountOf(pricing.deal));
  checkCoversFlatFee(amount, subscription);
  const fee = feeOn(amount, subscription);
  return settlement(pricing, [], creditFor(pricing, into, amount, amount - fee), (completion) => ({
    type: 'SubscribeCompleted',
    data: { ...completion, subscribe_fee: centsText(fee), subscription },
  }));
}

function debitsFor({ account, deal, context }: Pricing, fund: Fund, plan: SharePlan): [Debit, ...Debit[]] {
  const price = navOf(fund, deal.tradeDate);
  // Both NAVs are looked for before any fee rule.
  if (deal.into) navOf(deal.into, deal.tradeDate);
  const debit = (before: Holding, qty: bigint, takes: readonly Take[], forced: boolean): Debit => {
    const { lots, amount, fee } = priceRedemption(takes, fund, price.nav, heldUntil(deal));
    return {
      trade_id: tradeIdOf(context.groupId, context.now, forced ? 3 : 1),
      product_id: fund.id,
      distributor_id: unlessDirect(plan.position.distributorId),
      trade_date: deal.tradeDate,
      nav: price.nav,
      nav_date: price.nav_date,
      forced,
      qty: centsText(qty),
      amount: boundedText(amount),
      redeem_fee: centsText(fee),
      net_amount: centsText(amount - fee),
      lots,
      holding: withTotal(account, plan.position, holdingAfterDebit(before, qty, price), price),
    };
  };
  const sold = debit(plan.position.holding, centsOf(plan.qty), plan.takes, false);
  const income = incomeSettled(deal, plan, sold.net_amount, context);
  const out = income ? { ...sold, income } : sold;
  const rest = plan.forcedRedemption;
  return rest ? [out, debit(out.holding, centsOf(rest.qty), rest.takes, true)] : [out];
}

function creditFor(
  { account, deal, context }: Pricing,
  fund: Fund,
  amount: bigint,
  netAmount: bigint,
): Credit {
  const price = navOf(fund, deal.tradeDate);
  const shares = sharesFor(netAmount, price.nav, fund.terms.share_rounding);
  if (shares.qty === 0n) {
    throw new LedgerError(
      'BELOW_MIN_QTY',
      say.buysTooLittle({ amount: centsText(netAmount), product_id: fund.id }),
    );
  }
  const qty = centsText(shares.qty);
  const place = placeIn(deal, fund);
  const holding = holdingAfterCredit(positionAt(account, place)?.holding, shares.qty, netAmount, price);
  return {
    trade_id: tradeIdOf(context.groupId, context.now, 2),
    product_id: fund.id,
    distributor_id: unlessDirect(place.distributorId),
    trade_date: deal.tradeDate,
    nav: price.nav,
    nav_date: price.nav_date,
    qty,
    amount: centsText(amount),
    net_amount: centsText(netAmount),
    share_rounding: fund.terms.share_rounding,
    rounding_diff: figureOf(shares.roundingDiff, 4),
    lot: newLot(nextLotId(account), deal.confirmedAt, qty, fund.terms),
    holding: withTotal(account, place, holding, price),
  };
}

function settlement(
  { account, deal, context }: Pricing,
  debits: readonly Debit[],
  credit: Credit | undefined,
  close: (completion: Completion) => TradeEvent,
): Settlement {
  const order = deal.confirming?.order;
  const tradeType = deal.request.trade_type;
  const activity = activityAfter(account, context.catalog, deal.tradeDate, { tradeType, debits, credit });
  const isStale = (fund?: Fund): boolean =>
    fund?.nav !== undefined &&
    daysBetween(fund.nav.nav_date, deal.tradeDate) >
      (fund.terms.nav_stale_days ?? deal.policy.CONVERT_NAV_STALE_DAYS);
  const completion = {
    nav_stale: isStale(deal.from) || isStale(deal.into),
    confirmed_at: deal.confirmedAt,
    activity,
  };
  const events = debits.map((data): TradeEvent => ({ type: 'LotsDebited', data }));
  if (credit) events.splice(1, 0, { type: 'LotCredited', data: credit });
  events.push(close(order ? { ...completion, order } : completion));
  return {
    events,
    tradeType,
    debits,
    credit,
    activity,
    time: order ? appliedAt(order) : context.now,
  };
}

function outSideOf(deal: Deal, plan: SharePlan): Omit<OutSideCompletion, keyof Completion> {
  return {
    requested_qty: sharesText(plan.requestedQty),
    forced_full_transfer: plan.forcedFullTransfer,
    max_lots: deal.policy.CONVERT_BATCH_MAX_LOTS,
    ratio: deal.confirming?.ratio ?? null,
  };
}

function discountOf({ request }: Deal): string | undefined {
  return request.trade_type === 'redeem' ? undefined : request.fee_discount;
}
