import { atLeastZero, greatest, least, ONE, spell, sum, units } from './arithmetic.js';
import { dateOf, tradingDayFrom } from './calendar.js';
import { balanceOf, debit, resize, takesFrom, withCostAdded } from './lots.js';
import type { Market } from './market.js';
import { free, held, isIn, openLots, ordersIn, ordersOutOf, sharesIn, unreservedLots } from './shares.js';
import { refuse, type Account, type Holding, type Settlement, type Timing, type Verdict } from './state.js';
import { FIRST_DAY, MONEY_FUND } from './terms.js';

/** The last day of the last row that ends by `day`. */
export function publishedThrough({ income }: Market, day = Infinity) {
  return income.findLast((row) => row.day <= day)?.day ?? FIRST_DAY - 1;
}

/** The last day before an order of that day makes a difference. */
export const lastDayBefore = (market: Market, orderedOn: number) => tradingDayFrom(market, orderedOn + 1) - 1;

function earningOn(account: Account, market: Market, holding: Holding, day: number) {
  const carried = account.settlements.find(
    (each) => isIn(holding)(each) && each.closures && day <= each.through,
  );
  const known = { ...market, closures: carried?.closures ?? market.closures };
  const counted = account.movements
    .filter(isIn(holding))
    .filter(
      ({ timing: { earnsAfter, orderedOn } }) =>
        earnsAfter < day && (orderedOn === undefined || lastDayBefore(known, orderedOn) < day),
    );
  return sum(counted.map(({ qty }) => qty));
}

/** What the rows that end by `through` have earned, less all that has been settled. It goes day by day. */
export function unpaidIncome(account: Account, market: Market, holding: Holding, through = Infinity) {
  if (holding.fund !== MONEY_FUND) return 0n;
  const settledBefore = (day: number) =>
    sum(
      account.settlements
        .filter(isIn(holding))
        .map((each) => ((each.carriedOn ?? each.through) < day ? each.amount : 0n)),
    );
  let earned = 0n;
  for (let day = FIRST_DAY; day <= publishedThrough(market, through); day++) {
    const row = market.income.find(({ from }) => from === day);
    if (!row) continue;
    const base =
      earningOn(account, market, holding, day) + (row.compounds ? earned - settledBefore(day) : 0n);
    earned += (base * row.rate) / (10_000n * ONE);
  }
  return earned - settledBefore(Infinity);
}

export function withSettled(
  account: Account,
  { fund, distributor }: Holding,
  settled: Omit<Settlement, keyof Holding>,
): Account {
  return { ...account, settlements: [...account.settlements, { fund, distributor, ...settled }] };
}

/** A trade that sells from a holding. */
interface Sale {
  readonly holding: Holding;
  readonly timing: Timing;
  readonly sharesLeft: bigint;
  readonly proceeds: bigint;
}

/** The unpaid income that it settles, if any. A loss takes no more than the trade gives. */
export function settlementOf(
  account: Account,
  market: Market,
  { holding, timing, sharesLeft, proceeds }: Sale,
) {
  const { orderedOn, earnsAfter } = timing;
  const lastDay = orderedOn === undefined ? earnsAfter : lastDayBefore(market, orderedOn);
  if (holding.fund !== MONEY_FUND || lastDay < FIRST_DAY) return undefined;
  // If a trade of a later day has settled already, this one goes as far.
  const paidThrough = account.settlements
    .filter((each) => isIn(holding)(each) && each.carriedOn === undefined && each.amount !== 0n)
    .map((each) => each.through);
  const through = publishedThrough(market, Math.max(lastDay, ...paidThrough));
  const unpaid = unpaidIncome(account, market, holding, through);
  if (sharesLeft > 0n && sharesLeft + unpaid >= 0n) return undefined;
  const waits = orderedOn !== undefined && publishedThrough(market) < lastDay;
  return waits || through >= FIRST_DAY ? { amount: greatest(unpaid, -proceeds), through, waits } : undefined;
}

/** Turns the holding's unpaid income through that day into shares. */
export function carry(account: Account, market: Market, holding: Holding, day: number): Verdict {
  if (market.carriedThrough < day) return refuse('STATE_CONFLICT');
  const through = publishedThrough(market, day);
  const isSettled = (each: Settlement) =>
    each.carriedOn === undefined ? each.through > through && each.amount !== 0n : each.through >= through;
  if (account.settlements.filter(isIn(holding)).some(isSettled)) return {};
  const income = unpaidIncome(account, market, holding, through);
  const shares = held(account, holding);
  const isLeaving =
    shares > 0n && sum(ordersOutOf(account, holding).map(({ trade }) => units(trade.size))) >= shares;
  if (isLeaving || ordersIn(account, holding).some((order) => order.day <= day))
    return refuse('STATE_CONFLICT');

  // A loss takes only shares that were there on that day.
  const lots = unreservedLots(account, holding).filter(({ timing }) => timing.earnsAfter <= day);
  const most = least(free(account, holding), sharesIn(lots));
  const cash = shares === 0n ? atLeastZero(income) : 0n;
  const qty = shares === 0n ? 0n : income > 0n ? income : -least(-income, most);
  if (qty === 0n && cash === 0n) return {};
  let after = withSettled(account, holding, {
    amount: qty + cash,
    through,
    carriedOn: day,
    closures: market.closures,
  });
  if (qty > 0n)
    after = withCostAdded(resize(after, [{ lot: openLots(account, holding)[0]!, qty }], day), holding, qty);
  if (qty < 0n) after = debit(after, holding, takesFrom(lots, -qty), day);
  const event = {
    date: dateOf(day),
    income: spell(income),
    qty: spell(qty),
    cash_paid: spell(cash),
    unpaid_income: spell(income - qty - cash),
    holding: balanceOf(after, holding),
  };
  return { event, next: after };
}
