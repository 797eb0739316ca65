import { least, units } from './arithmetic.js';
import { dateOf, dayOf } from './calendar.js';
import { isExBlocked } from './entitlement.js';
import { balanceOf, costOf, resize, timingOn, withCostAdded } from './lots.js';
import { actionsOf, isRunPast, type Market } from './market.js';
import { free, held, reserved, unreservedLots } from './shares.js';
import {
  fundsOf,
  isRest,
  record,
  restOf,
  thoseThatApply,
  type Account,
  type Group,
  type Verdict,
} from './state.js';
import { MONEY_FUND, type Fund } from './terms.js';

/** Undoes a completed trade. All that it does is dated today. */
export function reverse(account: Account, market: Market, group: Group): Verdict {
  const { trade, result, priced } = group;
  if (result.status === 'reversed') return { answer: result };
  const { from, into, distributor } = trade;
  const { today } = account;
  const hasMovedOn = (fund: Fund) => {
    const navDay = dayOf(fund === from ? result.out_nav_date : result.in_nav_date);
    const hasGoneEx = actionsOf(market, fund).some(({ day }) => navDay < day && day <= today);
    return fund === MONEY_FUND || hasGoneEx || isExBlocked(account, market, fund);
  };
  const refusals = thoseThatApply({
    ACCOUNT_CLOSED: account.status === 'closed',
    CLOCK_BEHIND: fundsOf(trade).some((fund) => isRunPast(market, fund, today)),
    STATE_CONFLICT:
      result.status !== 'completed' ||
      fundsOf(trade).some(hasMovedOn) ||
      account.groups.has(restOf(group.name)) ||
      isRest(group) ||
      (from && group.day < today && reserved(account, { fund: from, distributor }, today - 1) > 0n) ||
      (into && !isCreditUntouched(account, group)),
  });
  if (refusals.length > 0) return { refusals };

  const { sold, bought } = priced!;
  // What was away comes back today, so nothing of an earlier day can use its lot.
  const lots = account.lots.map((lot) => {
    if (!sold?.takes.some((take) => take.lot.id === lot.id)) return lot;
    if (lot.left === 0n) return { ...lot, arrivedOn: today, timing: timingOn(today) };
    return group.day < today ? { ...lot, arrivedOn: today } : lot;
  });
  let after: Account = { ...account, lots };
  if (sold) after = withCostAdded(resize(after, sold.takes, today), { fund: from!, distributor }, sold.cost);
  if (bought) {
    const lot = account.lots.find(({ id }) => id === bought.lotId)!;
    after = resize(after, [{ lot, qty: -lot.left }], today);
    const cost = costOf(after, lot);
    after = withCostAdded(
      after,
      lot,
      held(after, lot) === 0n ? -cost : -least(cost, units(result.in_amount)),
    );
  }
  const event = {
    date: dateOf(today),
    out_holding: from ? balanceOf(after, { fund: from, distributor }) : null,
    taken_back: into ? { holding: balanceOf(after, { fund: into, distributor }) } : null,
  };
  return {
    ...record(after, group, 'reversed', { ...result, status: 'reversed', reversed_on: event.date }),
    event,
  };
}

/** Whether none of the shares that the trade bought is used, reserved or frozen. */
function isCreditUntouched(account: Account, { trade, priced, result }: Group) {
  const holding = { fund: trade.into!, distributor: trade.distributor };
  const qty = units(result.in_qty);
  const lot = unreservedLots(account, holding).find(({ id }) => id === priced!.bought!.lotId);
  return lot?.left === qty && free(account, holding) >= qty;
}
