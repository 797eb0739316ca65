import { ONE, units } from '../model/arithmetic.js';
import { dateOf, dayAt, dayOf } from '../model/calendar.js';
import { isLarge, thresholdOf } from '../model/large-redemptions.js';
import { fixingOf, OPENING_NAVS, withFixing, type Market, type Navs } from '../model/market.js';
import { classesOf, MONEY_FUND, type Fund } from '../model/terms.js';
import type { Attempt } from '../workload/history.js';
import { marketAfterPayout } from './payouts.js';
import type { Decided } from './timeline.js';
import { matches, Violation } from './violation.js';

// Follows the catalog and the NAV histories. What an import changes is taken from what the operator sent.

export function navsAfter(navs: Navs, { stream, events }: Decided): Navs {
  const recorded = events.flatMap(({ data }) => data.navs ?? [data]);
  const fund = stream.replace('nav-', '');
  return {
    ...navs,
    ...Object.fromEntries(recorded.map(({ nav_date, nav }) => [`${fund} ${dayOf(nav_date)}`, units(nav)])),
  };
}

export function marketAfter(before: Market, decision: Decided, attempts: ReadonlyMap<string, Attempt>) {
  const { time } = decision;
  const attempt = attempts.get(decision.callId)!;
  const { job } = attempt;
  // What is already in the log was not made later than this, whatever its clock said.
  const changes = before.changes.map((change) => ({ ...change, from: Math.min(change.from, time) }));
  let market: Market = { ...before, changes };
  for (const { type, data } of decision.events) {
    if (type === 'ProductTermsSet' && job.type === 'terms import') {
      market = { ...market, changes: [...changes, { fund: job.fund, terms: job.terms, from: time }] };
    } else if (type === 'DistributorsSet' && job.type === 'distributor import') {
      market = { ...market, distributors: { ...market.distributors, [job.id]: job.distributor } };
    } else if (type === 'CalendarYearSet' && job.type === 'calendar import') {
      const toCome = job.closures.filter((day) => !before.closures.includes(day) && day >= dayAt(time));
      market = { ...market, closures: job.closures, lateClosures: [...market.lateClosures, ...toCome] };
    } else if (type === 'LatestNavsPublished') {
      for (const { product_id, nav_date, nav } of data.navs)
        market = {
          ...market,
          latest: { ...market.latest, [product_id]: { day: dayOf(nav_date), nav: units(nav) } },
        };
    } else if (type === 'DealingDayFixed') {
      const day = dayOf(data.date);
      for (const fixed of data.funds) {
        const problem = problemWithFixing(market, job, day, fixed, attempts);
        if (problem) throw new Violation('lawful decisions', `${fixed.product_id} ${problem}`, decision);
        market = withFixing(market, fixed.product_id, day, units(fixed.nav), units(fixed.ratio));
      }
    } else market = marketAfterPayout(market, { type, data }, attempt);
  }
  return market;
}

/** What must hold even of a run that raced other calls. `runs.ts` checks the figures of one that did not. */
function problemWithFixing(
  market: Market,
  job: Attempt['job'],
  day: number,
  fixed: any,
  attempts: ReadonlyMap<string, Attempt>,
) {
  const fund: Fund = fixed.product_id;
  if (job.type !== 'confirmation run' || job.day < day)
    return `was fixed for ${dateOf(day)} by no run of that day`;
  if (fixingOf(market, fund, day)) return 'was fixed twice';
  if (
    (fund === MONEY_FUND ? ONE : OPENING_NAVS[`${fund} ${day}`]) !== units(fixed.nav) &&
    ![...attempts.values()].some((other) => matches({ day, navs: { [fund]: fixed.nav } }, other.job))
  )
    return 'was fixed at a NAV that nobody published';

  const classes = classesOf(fund);
  const ratio = units(fixed.ratio);
  const ofFamily = classes.map((each) => fixingOf(market, each, day)?.ratio).find(Boolean);
  const asked = job.day === day ? classes.map((each) => job.ratios[each]).find(Boolean) : undefined;
  if (ratio !== (ofFamily ?? ratio) || ratio !== (asked ? units(asked) : (ofFamily ?? ONE)))
    return "was fixed at another ratio than its family's, or than the one given";
  if (ratio < ONE && !ofFamily && !job.force && !fixed.is_large)
    return 'got a ratio on a day that is not large';
  const figures = { net: units(fixed.net_redemption_qty), outstanding: units(fixed.outstanding_qty) };
  const isSteady = !market.changes.some((change) => classes.includes(change.fund));
  if (isSteady && fixed.is_large !== isLarge(figures, thresholdOf(market, classes, day)))
    return 'has figures that do not bear out its is_large';
  return undefined;
}
