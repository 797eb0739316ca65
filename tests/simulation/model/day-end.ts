import { give, SPLIT_ONE } from './actions.js';
import { ONE, spell, sum, units } from './arithmetic.js';
import { dateOf, timeOn } from './calendar.js';
import { followClosures, redateDividend } from './closures.js';
import { holdingsOf, isOwed } from './entitlement.js';
import { allowsRatio, familyDay, flowsOf, isLarge, thresholdOf, type Flow } from './large-redemptions.js';
import {
  actionOn,
  actionsOf,
  fixingOf,
  termsOf,
  withAction,
  withFixing,
  type Market,
  type Navs,
} from './market.js';
import { confirm } from './orders.js';
import { ordersInTurn, pendingOrders, type Account } from './state.js';
import { FAMILIES, FUND_IDS, type Fund } from './terms.js';
import { sharesInTransit } from './transfers.js';
import { sharesAsOf } from './views.js';

/** The whole ledger at one moment. */
export interface Books {
  readonly accounts: readonly Account[];
  readonly market: Market;
  readonly navs: Navs;
}

export interface Run {
  readonly day: number;
  readonly ratios: Partial<Record<Fund, string>>;
  readonly force: boolean;
}

/** A fund's day, as a run records and reports it. */
export interface FixedDay {
  readonly product_id: Fund;
  readonly date: string;
  readonly nav: string;
  readonly ratio: string;
  readonly outstanding_qty: string;
  readonly net_redemption_qty: string;
  readonly is_large: boolean;
}

/** What a confirmation run does while nothing else happens. With `refusals`, it stores nothing. */
export function runThrough(books: Books, run: Run) {
  const { navs } = books;
  let { market } = books;
  let accounts = books.accounts.map((account) => withClosuresFollowed(account, market));
  const [fixed, refusals]: [FixedDay[], string[]] = [[], []];
  for (let day = -Infinity; day < run.day;) {
    const days = [
      ...accounts.flatMap(pendingOrders),
      ...market.actions.filter(({ isFinished }) => !isFinished),
    ].map((each) => each.day);
    day = Math.min(run.day, ...days.filter((each) => each > day));
    for (const fund of FUND_IDS)
      ({ accounts, market } = withActionRun({ accounts, market, navs }, fund, day));
    const inFull = fixedInFull(market, navs, day);
    const flows = accounts.flatMap((account) => flowsOf(account, inFull, day));
    for (const classes of FAMILIES) {
      const own = flows.filter(({ fund }) => classes.includes(fund));
      // Of the days before its own, a run records only those that have orders.
      if (day < run.day && own.length === 0) continue;
      const asked = day === run.day ? run : { day, ratios: {}, force: false };
      const outcome = fixFamily({ accounts, market, navs }, classes, own, asked);
      if (typeof outcome === 'string') refusals.push(outcome);
      else fixed.push(...outcome);
    }
    for (const { product_id, nav, ratio } of fixed.filter(({ date }) => date === dateOf(day)))
      market = withFixing(market, product_id, day, units(nav), units(ratio));
    accounts = accounts.map((account) => withDayConfirmed(account, market, day));
  }
  return { refusals, fixed, accounts, market };
}

function withClosuresFollowed(start: Account, market: Market) {
  const moved = [...start.groups.values()].reduce(
    (account, group) => followClosures(account, market, group).next ?? account,
    start,
  );
  return moved.given.reduce(
    (account, given) => redateDividend(account, market, given).next ?? account,
    moved,
  );
}

/** Records what goes ex on that day, once its NAV is there, and gives it to each holding that need not wait. */
function withActionRun(books: Books, fund: Fund, day: number): Books {
  const declared = actionOn(books.market, fund, day);
  const nav = navOn(books.market, books.navs, fund, day);
  const isFirst = actionsOf(books.market, fund).every((each) => each.day >= day || each.terms);
  if (!declared || nav === undefined || !isFirst) return books;
  const terms = declared.terms ?? {
    nav,
    method: termsOf(books.market, fund, timeOn(day, 0)).dividend_method,
  };
  const action = { ...declared, terms };
  const market = withAction(books.market, fund, day, action);
  const accounts = books.accounts.map((start) =>
    holdingsOf(fund).reduce((account, holding) => give(account, market, holding, day).next ?? account, start),
  );
  const isFinished = !accounts.some((account) =>
    holdingsOf(fund).some((holding) => isOwed(account, holding, action)),
  );
  return { ...books, accounts, market: withAction(market, fund, day, { ...action, isFinished }) };
}

/** After the day before, with those in transit. On the day of a split, they are counted in new shares. */
function sharesOutstanding({ accounts, market }: Books, fund: Fund, day: number) {
  const shares =
    sum(accounts.map((account) => sharesAsOf(account, fund, day - 1))) +
    sharesInTransit(accounts, fund, day - 1);
  const ratio = actionOn(market, fund, day)?.ratio;
  return ratio ? (shares * units(ratio)) / SPLIT_ONE : shares;
}

function withDayConfirmed(start: Account, market: Market, day: number) {
  return ordersInTurn(start)
    .filter((order) => order.day === day)
    .reduce((account, order) => confirm(account, market, order).next ?? account, start);
}

const navOn = (market: Market, navs: Navs, fund: Fund, day: number) =>
  fixingOf(market, fund, day)?.nav ?? navs[`${fund} ${day}`];

function fixedInFull(start: Market, navs: Navs, day: number) {
  return FUND_IDS.reduce((market, fund) => {
    const nav = navOn(market, navs, fund, day);
    return nav === undefined ? market : withFixing(market, fund, day, nav, ONE);
  }, start);
}

/** The classes that are fixed now, or the code with which the run is refused. */
function fixFamily(
  books: Books,
  classes: readonly Fund[],
  flows: readonly Flow[],
  { day, ratios, force }: Run,
) {
  const { market, navs } = books;
  const navOf = (fund: Fund) => navOn(market, navs, fund, day);
  const outstandingOf = (fund: Fund) => sharesOutstanding(books, fund, day);
  const asked = classes.map((fund) => ratios[fund]).find(Boolean);
  const isNeeded = (fund: Fund) =>
    outstandingOf(fund) > 0n || flows.some((flow) => flow.fund === fund) || ratios[fund];
  if (classes.some((fund) => navOf(fund) === undefined && isNeeded(fund)))
    return asked ? 'NAV_NOT_READY' : [];

  const earlier = classes.map((fund) => fixingOf(market, fund, day)?.ratio).find(Boolean);
  const ratio = asked ? units(asked) : (earlier ?? ONE);
  const figures = familyDay(sum(classes.map(outstandingOf)), flows);
  const threshold = thresholdOf(market, classes, day);
  if (earlier ? ratio !== earlier : !force && !allowsRatio(figures, threshold, ratio))
    return 'STATE_CONFLICT';
  return classes
    .filter((fund) => navOf(fund) !== undefined && !fixingOf(market, fund, day))
    .map((fund): FixedDay => ({
      product_id: fund,
      date: dateOf(day),
      nav: spell(navOf(fund)!, 4),
      ratio: spell(ratio, 4),
      outstanding_qty: spell(figures.outstanding),
      net_redemption_qty: spell(figures.net),
      is_large: isLarge(figures, threshold),
    }));
}
