import { greatest, halfUp, least, ONE, spell, sum, units } from './arithmetic.js';
import { dateOf, tradingDayFrom } from './calendar.js';
import { awaitsAction, entitled, givenOn, hasEarlierOrder, isReached } from './entitlement.js';
import { withFreezes } from './freezes.js';
import { balanceOf, costOf, credit, resize, timingOn, withCostAdded } from './lots.js';
import { actionOn, type Action, type Market } from './market.js';
import { unlockDateOf } from './pricing.js';
import { freezesInForce, held, isIn, openLots, ordersOutOf } from './shares.js';
import { refuse, type Account, type Given, type Holding, type Verdict } from './state.js';
import type { DividendMethod } from './terms.js';

/** A split's ratio has nine places. */
export const SPLIT_ONE = 1_000_000_000n;

export interface Choosing extends Holding {
  readonly method: DividendMethod;
}

export function chooseMethod(account: Account, { fund, distributor, method }: Choosing): Verdict {
  const answer = { product_id: fund, distributor_id: distributor, method };
  if (account.status === 'closed') return refuse('ACCOUNT_CLOSED');
  if (account.methods.findLast(isIn({ fund, distributor }))?.method === method) return { answer };
  return {
    answer,
    next: { ...account, methods: [...account.methods, { fund, distributor, method, day: account.today }] },
  };
}

/** Gives the holding the dividend or the split that goes ex on that day. */
export function give(account: Account, market: Market, { fund, distributor }: Holding, day: number): Verdict {
  const holding = { fund, distributor };
  const action = actionOn(market, fund, day);
  if (givenOn(account, holding, day)) return {};
  if (
    !action?.terms ||
    hasEarlierOrder(account, holding, day) ||
    awaitsAction(account, market, holding, day - 1)
  )
    return refuse('STATE_CONFLICT');
  const given = { ...holding, day, entitled: entitled(account, holding, day) };
  if (!isReached(account, holding, action)) return {};
  const { after, figures, bought } = (action.ratio ? split : payDividend)(account, given, action, market);
  return {
    event: {
      ex_date: dateOf(day),
      entitled_qty: spell(given.entitled),
      ...figures,
      holding: balanceOf(after, holding),
    },
    next: { ...after, given: [...account.given, { ...given, bought }] },
  };
}

interface Outcome {
  readonly after: Account;
  readonly figures: object;
  readonly bought?: Given['bought'];
}

function payDividend(account: Account, given: Given, action: Action, market: Market): Outcome {
  const { day } = given;
  const { nav, method: usual } = action.terms!;
  const cash = halfUp(given.entitled * units(action.perShare!), ONE);
  const chosen = account.methods.findLast((each) => isIn(given)(each) && each.day < day)?.method;
  const method = account.status === 'closed' ? 'cash' : (chosen ?? usual);
  let unclaimed = cash;
  const parts = freezesInForce(account, given).map((freeze) => {
    const amount = least(unclaimed, (cash * freeze.qty) / given.entitled);
    unclaimed -= amount;
    return { freeze, amount };
  });
  const amount = method === 'reinvest' ? cash : cash - unclaimed;
  const qty = halfUp(amount * ONE, nav);
  const paid = { method, nav: spell(nav, 4), amount: spell(cash) };
  if (qty === 0n) return { after: account, figures: { ...paid, cash_paid: spell(cash), lot: null } };

  const confirmedOn = tradingDayFrom(market, day + 1);
  const unlocksOn = entitledLots(account, given).at(-1)?.unlocksOn;
  const after = credit(account, given, { qty, cost: amount, day, confirmedOn, unlocksOn });
  const lot = after.lots.at(-1)!;
  let unfrozen = qty;
  // Shares that only frozen cash has bought all join a freeze.
  const takesRest = method === 'cash' ? parts.findLast(({ amount }) => amount > 0n)?.freeze : undefined;
  const freezes = parts.flatMap(({ freeze, amount }) => {
    const joins = freeze === takesRest ? unfrozen : least(unfrozen, halfUp(amount * ONE, nav));
    unfrozen -= joins;
    return amount > 0n ? [{ name: freeze.name, qty: freeze.qty + joins }] : [];
  });
  return {
    after: withFreezes(after, freezes),
    bought: { lotId: lot.id, confirmedOn },
    figures: {
      ...paid,
      cash_paid: spell(cash - amount),
      reinvested_amount: spell(amount),
      lot: {
        lot_id: lot.id,
        qty: spell(qty),
        confirmed_at: dateOf(confirmedOn),
        unlocks_on: unlockDateOf(lot),
      },
      freezes: freezes.map(({ qty }) => ({ qty: spell(qty) })),
    },
  };
}

const entitledLots = (account: Account, given: Given) =>
  openLots(account, given).filter(({ timing }) => timing.countsOn < given.day);

/**
 * Each entitled lot is cut, and the oldest takes what is left over of the holding's change. If the split was declared
 * after those lots had gone, the change falls on the oldest that there is, or on a new one.
 */
function withLotsSplit(account: Account, given: Given, cut: (qty: bigint) => bigint, change: bigint) {
  const { day } = given;
  const [oldest] = openLots(account, given);
  if (!oldest)
    return change > 0n
      ? credit(account, given, { qty: change, cost: 0n, day, confirmedOn: day, unlocksOn: undefined })
      : account;
  const scaled = entitledLots(account, given).map((lot) => ({ lot, qty: cut(lot.left) - lot.left }));
  let leftOver = change - sum(scaled.map(({ qty }) => qty));
  const changes = (scaled.length > 0 ? scaled : [{ lot: oldest, qty: 0n }]).map(({ lot, qty }) => {
    const share = greatest(leftOver, -(lot.left + qty));
    leftOver -= share;
    return { lot, qty: qty + share };
  });
  const after = resize(account, changes, day);
  return held(after, given) > 0n ? after : withCostAdded(after, given, -costOf(after, given));
}

/**
 * In the view of each day from the ex-date on, the old shares that were held by then have become new ones, and the
 * holding is no less than empty. From the day of its last movement, it is what the split left.
 */
function withEachDaySplit(
  before: Account,
  after: Account,
  given: Given,
  changeOf: (old: bigint) => bigint,
): Account {
  const own = before.movements.filter(isIn(given));
  const lastDay = Math.max(given.day, ...own.map(({ day }) => day));
  const changeBy = (day: number) => {
    if (day < given.day) return 0n;
    if (day === lastDay) return held(after, given) - held(before, given);
    const past = own.filter((each) => each.day <= day);
    const old = past.filter(({ timing }) => timing.countsOn < given.day);
    return greatest(changeOf(greatest(0n, sum(old.map(({ qty }) => qty)))), -sum(past.map(({ qty }) => qty)));
  };
  const movements = [...before.movements];
  const { fund, distributor } = given;
  for (let day = given.day; day <= lastDay; day++) {
    const qty = changeBy(day) - changeBy(day - 1);
    if (qty !== 0n) movements.push({ fund, distributor, day, qty, timing: timingOn(given.day) });
  }
  return { ...after, movements };
}

function split(account: Account, given: Given, action: Action): Outcome {
  const ratio = units(action.ratio!);
  const cut = (qty: bigint) => (qty * ratio) / SPLIT_ONE;
  const changeOf = (old: bigint) => halfUp(old * ratio, SPLIT_ONE) - old;
  const change = changeOf(given.entitled);
  const after = withEachDaySplit(account, withLotsSplit(account, given, cut, change), given, changeOf);
  const figures = { new_qty: spell(given.entitled + change) };
  if (given.entitled === 0n) return { after, figures };
  const scale = (qty: bigint) => (qty === held(account, given) ? held(after, given) : cut(qty));
  const freezes = freezesInForce(account, given).map(({ name, qty }) => ({ name, qty: scale(qty) }));
  const groups = new Map(account.groups);
  for (const order of ordersOutOf(account, given)) {
    const size = spell(scale(units(order.trade.size)));
    const result = { ...order.result, requested_qty: size };
    groups.set(order.name, {
      ...order,
      sent: order.sent ?? order.trade,
      trade: { ...order.trade, size },
      result,
    });
  }
  return { after: { ...withFreezes(after, freezes), groups }, figures };
}
