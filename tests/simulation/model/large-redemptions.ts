import { halfUp, least, ONE, sum, units } from './arithmetic.js';
import { cutOff } from './calendar.js';
import { fixingOf, termsOf, type Market } from './market.js';
import { confirm } from './orders.js';
import { ordersInTurn, type Account, type Group } from './state.js';
import type { Fund } from './terms.js';

/** Shares that one order takes out of a fund, or brings in. */
export interface Flow {
  readonly fund: Fund;
  readonly out: bigint;
  readonly in: bigint;
}

/** A family's figures for one day. */
export interface FamilyDay {
  readonly outstanding: bigint;
  readonly net: bigint;
  readonly requested: bigint;
}

/** What an account's orders of that day would move. `inFull` has the day fixed at its NAVs, with no ratio. */
export function flowsOf(start: Account, inFull: Market, day: number): Flow[] {
  let account = start;
  return ordersInTurn(start)
    .filter((order) => order.day === day)
    .flatMap((order) => {
      const { answer, next } = confirm(account, inFull, order);
      if (!next) return estimate(order, inFull);
      account = next;
      if (answer.status !== 'completed') return [];
      const out = units(answer.actual_qty ?? '0') + units(answer.forced_redeem?.qty ?? '0');
      return flows(order, out, units(answer.in_qty ?? '0'));
    });
}

/** An order that still waits counts before fees, at the day's NAVs or else the latest. */
function estimate(order: Group, market: Market) {
  const { from, into, size } = order.trade;
  const navOf = (fund: Fund) => (fixingOf(market, fund, order.day) ?? market.latest[fund]).nav;
  return flows(order, units(size), into ? halfUp(units(size) * (from ? navOf(from) : ONE), navOf(into)) : 0n);
}

function flows({ trade: { from, into } }: Group, out: bigint, bought: bigint): Flow[] {
  return [
    ...(from ? [{ fund: from, out, in: 0n }] : []),
    ...(into ? [{ fund: into, out: 0n, in: bought }] : []),
  ];
}

export function familyDay(outstanding: bigint, own: readonly Flow[]): FamilyDay {
  const requested = sum(own.map((flow) => flow.out));
  return { outstanding, requested, net: requested - sum(own.map((flow) => flow.in)) };
}

/** The lowest that a class has at the cut-off. If all have lifted theirs it is 0, and no day is large. */
export function thresholdOf(market: Market, classes: readonly Fund[], day: number) {
  const all = classes.map((fund) => units(termsOf(market, fund, cutOff(day)).large_redemption_threshold));
  const set = all.filter((threshold) => threshold > 0n);
  return set.length > 0 ? set.reduce(least) : 0n;
}

export function isLarge({ net, outstanding }: Omit<FamilyDay, 'requested'>, threshold: bigint) {
  return threshold > 0n && net * ONE > threshold * outstanding;
}

/** A ratio below 1 needs a large day, and must pay out at least the threshold's worth. */
export function allowsRatio(figures: FamilyDay, threshold: bigint, ratio: bigint) {
  return (
    ratio === ONE ||
    (isLarge(figures, threshold) && ratio * figures.requested >= threshold * figures.outstanding)
  );
}
