import { units } from './arithmetic.js';
import { cutOff, dayAt, monthsAfter, tradingDayFrom, type Calendar } from './calendar.js';
import {
  DISTRIBUTORS,
  FIRST_DAY,
  FUND_IDS,
  FUNDS,
  MONEY_FUND,
  type Distributor,
  type DividendMethod,
  type Fund,
  type Terms,
} from './terms.js';

/** What all of a fund's orders of one day are confirmed on. */
export interface Fixing {
  readonly fund: Fund;
  readonly day: number;
  readonly nav: bigint;
  readonly ratio: bigint;
  readonly terms: Terms;
  readonly calendar: Calendar;
}

/** A dividend has `perShare`, to four places, and a split has `ratio`, to nine. */
export interface Declaration {
  readonly fund: Fund;
  /** The ex-date. */
  readonly day: number;
  readonly perShare?: string;
  readonly ratio?: string;
}

export interface Action extends Declaration {
  /** Once a run has recorded it. */
  readonly terms?: { readonly nav: bigint; readonly method: DividendMethod };
  readonly isFinished?: boolean;
}

/** The money fund's income for the days from `from` through `day`. */
export interface IncomeRow {
  readonly from: number;
  readonly day: number;
  /** For 10,000 shares, in ten-thousandths. */
  readonly rate: bigint;
  readonly compounds: boolean;
}

/** All that a trade depends on outside its account. */
export interface Market extends Calendar {
  readonly latest: Readonly<Record<Fund, { day: number; nav: bigint }>>;
  /** In the order in which they were made. */
  readonly changes: readonly { fund: Fund; terms: Terms; from: number }[];
  readonly fixings: readonly Fixing[];
  readonly distributors: Readonly<Record<string, Distributor>>;
  /** The closures that were still to come when they were imported. */
  readonly lateClosures: readonly number[];
  /** Both in date order. */
  readonly actions: readonly Action[];
  readonly income: readonly IncomeRow[];
  readonly carriedThrough: number;
}

/** Every NAV on record, by `"<fund> <day>"`. */
export type Navs = Readonly<Record<string, bigint>>;

export const OPENING_MARKET: Market = {
  latest: Object.fromEntries(
    FUND_IDS.map((id) => [id, { day: FIRST_DAY - 1, nav: units(FUNDS[id].nav) }]),
  ) as Market['latest'],
  changes: [],
  fixings: [],
  distributors: DISTRIBUTORS,
  closures: [],
  lateClosures: [],
  actions: [],
  income: [],
  carriedThrough: -Infinity,
};

export const OPENING_NAVS: Navs = Object.fromEntries(
  FUND_IDS.map((id) => [`${id} ${FIRST_DAY - 1}`, units(FUNDS[id].nav)]),
);

/** Of the changes that had been made by then, the last one made wins. */
export function termsOf({ changes }: Market, fund: Fund, time = Infinity): Terms {
  return changes.findLast((each) => each.fund === fund && each.from <= time)?.terms ?? FUNDS[fund].terms;
}

export function fixingOf({ fixings }: Market, fund: Fund, day: number) {
  return fixings.findLast((each) => each.fund === fund && each.day === day);
}

export function withFixing(market: Market, fund: Fund, day: number, nav: bigint, ratio: bigint): Market {
  const { terms, calendar } = fixingOf(market, fund, day) ?? {
    terms: termsOf(market, fund, cutOff(day)),
    calendar: { closures: market.closures },
  };
  return { ...market, fixings: [...market.fixings, { fund, day, nav, ratio, terms, calendar }] };
}

/** By the calendar that the day was first fixed on, and the closures that have come in time since. */
export function confirmationDayOf(market: Market, funds: readonly Fund[], day: number) {
  const { calendar } = market.fixings.find((each) => funds.includes(each.fund) && each.day === day)!;
  return tradingDayFrom({ closures: [...calendar.closures, ...market.lateClosures] }, day + 1);
}

/** Fixing a day fixes every day before it. */
export function isFixed({ fixings }: Market, funds: readonly Fund[], day: number) {
  return fixings.some((each) => funds.includes(each.fund) && each.day >= day);
}

export function firstUnfixedDay(market: Market, funds: readonly Fund[], from: number): number {
  const day = tradingDayFrom(market, from);
  return isFixed(market, funds, day) ? firstUnfixedDay(market, funds, day + 1) : day;
}

/** Whether anyone may still place or cancel an order of that day. */
export function isOpen(market: Market, funds: readonly Fund[], day: number, now: number) {
  return (
    now < cutOff(day) && funds.every((fund) => market.latest[fund].day < day) && !isFixed(market, funds, day)
  );
}

/** The trade date of an order that is placed now. */
export function firstOpenDay(market: Market, funds: readonly Fund[], now: number) {
  let day = tradingDayFrom(market, dayAt(now));
  while (!isOpen(market, funds, day, now)) day = tradingDayFrom(market, day + 1);
  return day;
}

export function unlockDayOf({ lock_days, lock_months }: Terms, confirmedOn: number) {
  if (lock_months > 0) return monthsAfter(confirmedOn, lock_months);
  return lock_days > 0 ? confirmedOn + lock_days : undefined;
}

export const actionsOf = ({ actions }: Market, fund: Fund) => actions.filter((each) => each.fund === fund);

export const actionOn = (market: Market, fund: Fund, day: number) =>
  actionsOf(market, fund).find((each) => each.day === day);

/** It takes the place of the fund's action on that day. Without `action`, that one is withdrawn. */
export function withAction(market: Market, fund: Fund, day: number, action?: Action): Market {
  const others = market.actions.filter((each) => each !== actionOn(market, fund, day));
  return { ...market, actions: [...others, ...(action ? [action] : [])].sort((a, b) => a.day - b.day) };
}

/** Whether a movement of that day would change what an action or a carry has been run on. */
export function isRunPast(market: Market, fund: Fund, day: number) {
  const isCarried = fund === MONEY_FUND && day < market.carriedThrough;
  return isCarried || actionsOf(market, fund).some((each) => each.terms && day < each.day);
}
