import { greatest, sum } from './arithmetic.js';
import { actionsOf, type Action, type Market } from './market.js';
import { isIn, ordersIn } from './shares.js';
import type { Account, Holding } from './state.js';
import { DISTRIBUTORS, type Fund } from './terms.js';

// Who is owed a dividend or a split, and what has to wait for it.

export const holdingsOf = (fund: Fund): Holding[] =>
  Object.keys(DISTRIBUTORS).map((distributor) => ({ fund, distributor }));

const movementsBefore = ({ movements }: Account, holding: Holding, exDay: number) =>
  movements.filter((each) => isIn(holding)(each) && each.timing.countsOn < exDay);

/** None, where a trade at an earlier NAV sold shares that came after the ex-date. */
export const entitled = (account: Account, holding: Holding, exDay: number) =>
  greatest(0n, sum(movementsBefore(account, holding, exDay).map(({ qty }) => qty)));

export const givenOn = ({ given }: Account, holding: Holding, exDay: number) =>
  given.find((each) => isIn(holding)(each) && each.day === exDay);

export const hasEarlierOrder = (account: Account, holding: Holding, exDay: number) =>
  ordersIn(account, holding).some(({ day }) => day < exDay);

/** A split also reaches a holding that has no entitled shares left, if it dealt in old ones after the ex-date. */
export function isReached(account: Account, holding: Holding, { day, ratio }: Action) {
  if (entitled(account, holding, day) > 0n) return true;
  return ratio !== undefined && movementsBefore(account, holding, day).some((each) => each.day > day);
}

/** Whether the holding has yet to get it, or may have to once its earlier orders are priced. */
export function isOwed(account: Account, holding: Holding, action: Action) {
  if (givenOn(account, holding, action.day)) return false;
  return isReached(account, holding, action) || hasEarlierOrder(account, holding, action.day);
}

/** Whether an action that goes ex by that day has yet to be recorded, or to reach the holding. */
export function awaitsAction(account: Account, market: Market, holding: Holding, day: number) {
  return actionsOf(market, holding.fund).some(
    (action) => action.day <= day && (!action.terms || isOwed(account, holding, action)),
  );
}

/** Whether the account may not move its shares of the fund today, other than by an order. */
export function isExBlocked(account: Account, market: Market, fund: Fund) {
  return holdingsOf(fund).some((holding) => awaitsAction(account, market, holding, account.today));
}
