import { isDeepStrictEqual } from 'node:util';
import { units } from './arithmetic.js';
import { cutOff, dayAt, tradingDayFrom } from './calendar.js';
import { isExBlocked } from './entitlement.js';
import { lastDayBefore } from './income.js';
import { actionsOf, firstOpenDay, isFixed, isOpen, termsOf, type Market } from './market.js';
import { recordPending } from './orders.js';
import { price } from './pricing.js';
import { exceedsLimit } from './purchases.js';
import { held, sellable } from './shares.js';
import { fundsOf, nameOf, record, refuse, thoseThatApply } from './state.js';
import type { Account, Trade, Verdict } from './state.js';
import { statusRefusals } from './status.js';
import { FUNDS, MONEY_FUND, type Fund, type Terms } from './terms.js';

export interface Placing {
  readonly trade: Trade;
  /** It comes from a distributor's file, and so may come after the cut-off. */
  readonly isSubmitted?: boolean;
}

/** A field that is undefined is the same as one that is left out. */
const asSent = (trade: Trade) => JSON.parse(JSON.stringify(trade));

export function place(
  account: Account,
  market: Market,
  { trade, isSubmitted }: Placing,
  now: number,
): Verdict {
  const known = account.groups.get(nameOf(trade));
  if (known)
    return isDeepStrictEqual(asSent(known.sent ?? known.trade), asSent(trade))
      ? { answer: known.result }
      : refuse('IDEMPOTENCY_KEY_REUSED');

  const { into, appliedAt } = trade;
  const distributor = market.distributors[trade.distributor];
  const day = tradeDayOf(market, trade, now);
  const funds = fundsOf(trade);
  const isLate = appliedAt !== undefined && now >= cutOff(day);
  const terms = (fund: Fund) => termsOf(market, fund, isLate ? cutOff(day) : Infinity);
  const refusals = [
    ...statusRefusals(account),
    ...thoseThatApply({
      DISTRIBUTOR_NOT_FOUND: !distributor,
      STATE_CONFLICT:
        distributor?.active === false ||
        (trade.dealing === 'immediate' && funds.some((fund) => isExBlocked(account, market, fund))),
      VALIDATION_FAILED: appliedAt !== undefined && appliedAt > now,
      DAY_CLOSED:
        appliedAt !== undefined &&
        (funds.some((fund) => isOvertaken(market, fund, day)) ||
          (isSubmitted ? isFixed(market, funds, day) : !isOpen(market, funds, day, now))),
      // A clock that is behind the latest NAV gets no price at all, not an older one.
      NAV_NOT_READY: trade.dealing === 'immediate' && funds.some((fund) => market.latest[fund].day > day),
    }),
    ...sellingRefusals(account, trade, day, terms),
    ...buyingRefusals(account, trade, day, terms),
  ];
  const group = { name: nameOf(trade), trade, day };
  const canBePriced = trade.dealing === 'immediate' && !refusals.includes('INSUFFICIENT_SHARES');
  const done = canBePriced ? priceNow(account, market, trade, day) : undefined;
  refusals.push(...(done?.refusals ?? []));
  if (refusals.length > 0) return { refusals };
  if (into && FUNDS[into].risk > account.rating && !distributor!.assesses_customers)
    return refuse('SUITABILITY_BLOCKED');
  return done
    ? record(done.account, { ...group, priced: done.priced }, 'completed', done.figures)
    : recordPending(account, market, group);
}

/** Whether an order of that day would change an action or a carry that has been run, or miss a split's scaling. */
function isOvertaken(market: Market, fund: Fund, day: number) {
  if (fund === MONEY_FUND) return lastDayBefore(market, day) < market.carriedThrough;
  return actionsOf(market, fund).some((action) => action.terms && day < action.day + (action.ratio ? 1 : 0));
}

function tradeDayOf(market: Market, trade: Trade, now: number) {
  const { dealing, appliedAt } = trade;
  if (dealing === 'immediate') return dayAt(now);
  if (appliedAt === undefined) return firstOpenDay(market, fundsOf(trade), now);
  const day = dayAt(appliedAt);
  return tradingDayFrom(market, appliedAt < cutOff(day) ? day : day + 1);
}

function sellingRefusals(account: Account, trade: Trade, day: number, terms: (fund: Fund) => Terms) {
  const { from: fund, distributor, dealing } = trade;
  if (!fund) return [];
  const [size, most] = [units(trade.size), sellable(account, { fund, distributor }, dealing, day)];
  return thoseThatApply({
    INSUFFICIENT_SHARES: size > most,
    BELOW_MIN_QTY: size < units(terms(fund).min_redeem_qty) && size !== most,
  });
}

function buyingRefusals(
  account: Account,
  { from, into, size }: Trade,
  day: number,
  terms: (fund: Fund) => Terms,
) {
  if (!into) return [];
  return thoseThatApply({
    PRODUCT_NOT_SUBSCRIBABLE: !terms(into).can_subscribe,
    BELOW_MIN_QTY: !from && units(size) < units(terms(into).min_purchase_amount),
    PURCHASE_LIMIT_EXCEEDED: !from && exceedsLimit(account, into, terms(into), day, units(size)),
  });
}

function priceNow(account: Account, market: Market, trade: Trade, day: number) {
  const holding = trade.from && { fund: trade.from, distributor: trade.distributor };
  return price(account, trade, {
    market,
    size: units(trade.size),
    day,
    priceOf: (fund) => market.latest[fund],
    termsOf: (fund) => termsOf(market, fund),
    takesRemainder: !!holding && sellable(account, holding, 'immediate', day) === held(account, holding),
    heldUntil: day,
    confirmedOn: day + 1,
  });
}
