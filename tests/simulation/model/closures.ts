import { dateOf, dayOf, tradingDayFrom } from './calendar.js';
import { unlockDayOf, type Market } from './market.js';
import { dealingDayOf, recordPending } from './orders.js';
import { unlockDateOf } from './pricing.js';
import { record, type Account, type Given, type Group, type Verdict } from './state.js';

/** Moves an order, or the confirmation of one, off a day that was closed while it was still to come. */
export function followClosures(account: Account, market: Market, group: Group): Verdict {
  const { trade, day, priced, result } = group;
  if (result.status === 'pending' && market.lateClosures.includes(day))
    return recordPending(account, market, { ...group, day: dealingDayOf(market, group) });
  if (result.status === 'pending' && isDelayed(market, group)) return recordPending(account, market, group);
  if (
    trade.dealing !== 'order' ||
    !priced ||
    result.status === 'reversed' ||
    !market.lateClosures.includes(priced.confirmedOn)
  )
    return { answer: result };

  const confirmedOn = tradingDayFrom(market, priced.confirmedOn);
  const { bought } = priced;
  const lots = account.lots.map((lot) =>
    lot.id === bought?.lotId && lot.left > 0n
      ? { ...lot, day: confirmedOn, unlocksOn: unlockDayOf(bought.terms, confirmedOn) }
      : lot,
  );
  const moved = lots.find(({ id }) => id === bought?.lotId);
  const figures = { ...result, confirmed_at: dateOf(confirmedOn), unlocks_on: moved && unlockDateOf(moved) };
  return record(
    { ...account, lots },
    { ...group, priced: { ...priced, confirmedOn } },
    result.status,
    figures,
  );
}

/** Whether a pending order waits over such a day, and is now to be confirmed later than it says. */
function isDelayed(market: Market, { day, result }: Group) {
  const dueOn = dayOf(result.confirm_date);
  return (
    market.lateClosures.some((each) => day < each && each <= dueOn) && tradingDayFrom(market, day + 1) > dueOn
  );
}

/** The same for the lot that a dividend bought. It keeps its lock. */
export function redateDividend(account: Account, market: Market, given: Given): Verdict {
  const { bought } = given;
  if (!bought || !market.lateClosures.includes(bought.confirmedOn)) return {};
  const confirmedOn = tradingDayFrom(market, bought.confirmedOn);
  const next = {
    ...account,
    lots: account.lots.map((lot) =>
      lot.id === bought.lotId && lot.left > 0n ? { ...lot, day: confirmedOn } : lot,
    ),
    given: account.given.map((each) =>
      each === given ? { ...given, bought: { ...bought, confirmedOn } } : each,
    ),
  };
  return { event: { confirmed_at: dateOf(confirmedOn) }, next };
}
