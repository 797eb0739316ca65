import { least, ONE, spell, units } from './arithmetic.js';
import { cutOff, dateOf, dayAt, dayOf, HOUR, tradingDayFrom } from './calendar.js';
import { awaitsAction } from './entitlement.js';
import { confirmationDayOf, firstUnfixedDay, fixingOf, isOpen, type Market } from './market.js';
import { price } from './pricing.js';
import { free, frozen, held, ordersOutOf, reserved, usable } from './shares.js';
import { fundsOf, isRest, record, refuse, restOf } from './state.js';
import type { Account, Group, Holding, Verdict } from './state.js';
import { statusRefusals } from './status.js';
import type { Fund, Terms } from './terms.js';

// What becomes of a pending order.

export function recordPending(account: Account, market: Market, group: Omit<Group, 'result'>) {
  return record(account, group, 'pending', {
    cancel_until: new Date(cutOff(group.day)).toISOString(),
    confirm_date: dateOf(tradingDayFrom(market, group.day + 1)),
  });
}

/** The day on which an order will deal, even if a closure has yet to move it there. */
export function dealingDayOf(market: Market, { trade, day }: Group) {
  return market.lateClosures.includes(day) ? firstUnfixedDay(market, fundsOf(trade), day) : day;
}

export function cancel(account: Account, market: Market, group: Group, now: number): Verdict {
  const { trade, result } = group;
  const day = dealingDayOf(market, group);
  if (result.status === 'cancelled') return { answer: result };
  const isAllowed = result.status === 'pending' && isOpen(market, fundsOf(trade), day, now);
  return isAllowed ? record(account, group, 'cancelled') : refuse('STATE_CONFLICT');
}

export function expire(account: Account, _market: Market, group: Group, now: number): Verdict {
  const { status, confirm_date } = group.result;
  const isOverdue = status === 'pending' && dayOf(confirm_date) < dayAt(now - 24 * HOUR);
  return isOverdue ? record(account, group, 'expired') : refuse('STATE_CONFLICT');
}

export function confirm(account: Account, market: Market, group: Group): Verdict {
  const { trade, day } = group;
  const { from, into, distributor } = trade;
  const holding = from && { fund: from, distributor };
  const fixing = (fund: Fund) => fixingOf(market, fund, day)!;
  const isHeldBack = holding && ordersOutOf(account, holding)[0] !== group;
  if (group.result.status !== 'pending' || isHeldBack) return refuse('STATE_CONFLICT');
  if (fundsOf(trade).some((fund) => awaitsAction(account, market, { fund, distributor }, day)))
    return refuse('STATE_CONFLICT');

  const fail = (error_code: string) => record(account, group, 'failed', { error_code });
  const [barred] = statusRefusals(account);
  if (barred) return fail(barred);
  if (!fundsOf(trade).every(fixing)) return refuse('NAV_NOT_READY');
  if (into && !fixing(into).terms.can_subscribe) return fail('PRODUCT_NOT_SUBSCRIBABLE');
  const asked = units(trade.size);
  const available = holding && least(free(account, holding) + asked, usable(account, holding, 'order', day));
  // Where a freeze has overridden the orders, what is not frozen goes to them in their turn.
  if (holding && asked > least(available!, held(account, holding) - frozen(account, holding)))
    return fail('INSUFFICIENT_SHARES');

  const ratio = from ? fixing(from).ratio : ONE;
  const size = (asked * ratio) / ONE;
  if (
    holding &&
    ratio === ONE &&
    !isRest(group) &&
    isBelowMinimum(account, holding, group, fixing(from).terms)
  )
    return fail('BELOW_MIN_QTY');
  const isDeferred = ratio < ONE && !into && !trade.cancelsRest;
  const laterDay = () => firstUnfixedDay(market, fundsOf(trade), day + 1);
  if (isDeferred && size === 0n) return recordPending(account, market, { ...group, day: laterDay() });

  const confirmedOn = confirmationDayOf(market, fundsOf(trade), day);
  const done = price(account, trade, {
    market,
    size,
    day,
    priceOf: fixing,
    termsOf: (fund) => fixing(fund).terms,
    takesRemainder:
      !!holding && ratio === ONE && available === held(account, holding) && frozen(account, holding) === 0n,
    heldUntil: confirmedOn,
    confirmedOn,
  });
  if (done.waits) return refuse('NAV_NOT_READY');
  if (done.refusals[0]) return fail(done.refusals[0]);

  const rest = size < asked ? spell(asked - size) : undefined;
  const completed = record(done.account, { ...group, priced: done.priced }, 'completed', {
    ...done.figures,
    ratio: ratio < ONE ? spell(ratio, 4) : undefined,
    deferred_qty: isDeferred ? rest : undefined,
    lapsed_qty: isDeferred ? undefined : rest,
  });
  if (!isDeferred) return completed;
  const { next } = recordPending(completed.next, market, {
    name: restOf(group.name),
    trade: { ...trade, size: rest!, appliedAt: undefined },
    day: laterDay(),
  });
  return { answer: completed.answer, next };
}

/** As if it were placed again: it may be below the minimum only if it takes all that the other orders leave. */
function isBelowMinimum(account: Account, holding: Holding, { trade, day }: Group, terms: Terms) {
  const unclaimed = least(
    free(account, holding),
    usable(account, holding, 'order', day) - reserved(account, holding),
  );
  return units(trade.size) < units(terms.min_redeem_qty) && unclaimed > 0n;
}
