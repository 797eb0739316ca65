import { atLeastZero, least, sum, units } from './arithmetic.js';
import { fundsOf, ordersInTurn, type Account, type Holding, type Lot, type Trade } from './state.js';

// How many of a holding's shares there are, and how many a trade may use.

export const isIn = (holding: Holding) => (other: Holding) =>
  other.fund === holding.fund && other.distributor === holding.distributor;

export const sharesIn = (lots: readonly Lot[]) => sum(lots.map(({ left }) => left));

/** Oldest first. */
export function openLots({ lots }: Account, holding: Holding) {
  return lots
    .filter((lot) => lot.left > 0n && isIn(holding)(lot))
    .sort((a, b) => a.day - b.day || (a.id < b.id ? -1 : 1));
}

/** Whether a trade of that day may sell the lot. */
export const isUsable = (dealing: Trade['dealing'], day: number) => (lot: Lot) => {
  const hasArrived = lot.arrivedOn <= Math.max(day, lot.day);
  return (lot.unlocksOn ?? day) <= day && hasArrived && (dealing === 'immediate' || lot.day < day);
};

export function usable(account: Account, holding: Holding, dealing: Trade['dealing'], day: number) {
  return sharesIn(openLots(account, holding).filter(isUsable(dealing, day)));
}

export const held = (account: Account, holding: Holding) => sharesIn(account.lots.filter(isIn(holding)));

/** In their turn. */
export function ordersOutOf(account: Account, { fund, distributor }: Holding) {
  return ordersInTurn(account).filter(
    ({ trade }) => trade.from === fund && trade.distributor === distributor,
  );
}

/** The pending orders that buy or sell in it. */
export function ordersIn(account: Account, { fund, distributor }: Holding) {
  return ordersInTurn(account).filter(
    ({ trade }) => fundsOf(trade).includes(fund) && trade.distributor === distributor,
  );
}

/** By the orders dated up to that day. */
export function reserved(account: Account, holding: Holding, through = Infinity) {
  return sum(
    ordersOutOf(account, holding).map(({ trade, day }) => (day <= through ? units(trade.size) : 0n)),
  );
}

/** The open lots, less the oldest shares that each pending order can use. */
export function unreservedLots(account: Account, holding: Holding) {
  let lots = openLots(account, holding);
  for (const { trade, day } of ordersOutOf(account, holding)) {
    let wanted = units(trade.size);
    lots = lots.map((lot) => {
      const kept = isUsable('order', day)(lot) ? least(wanted, lot.left) : 0n;
      wanted -= kept;
      return { ...lot, left: lot.left - kept };
    });
  }
  return lots;
}

export function freezesInForce({ freezes, today }: Account, holding: Holding) {
  return freezes.filter(isIn(holding)).filter(({ released, endsOn = today }) => !released && today <= endsOn);
}

export const frozen = (account: Account, holding: Holding) =>
  sum(freezesInForce(account, holding).map(({ qty }) => qty));

export function free(account: Account, holding: Holding) {
  return atLeastZero(held(account, holding) - reserved(account, holding) - frozen(account, holding));
}

/**
 * `max(0, min(qty − frozen, shares unlocked and old enough) − reserved)`.
 * An order goes ahead of those for later days, and has only to leave each of them enough.
 */
export function sellable(account: Account, holding: Holding, dealing: Trade['dealing'], day: number) {
  const leftOn = (each: number) =>
    usable(account, holding, dealing, each) -
    reserved(account, holding, dealing === 'order' ? each : Infinity);
  const laterDays =
    dealing === 'order' ? ordersOutOf(account, holding).map((order) => Math.max(day, order.day)) : [];
  return atLeastZero([day, ...laterDays].map(leftOn).reduce(least, free(account, holding)));
}
