import { units } from '../model/arithmetic.js';
import { dayOf, timeOn } from '../model/calendar.js';
import { publishedThrough } from '../model/income.js';
import { actionOn, fixingOf, isFixed, termsOf, withAction, type Market } from '../model/market.js';
import { MONEY_FUND } from '../model/terms.js';
import type { Attempt } from '../workload/history.js';
import type { Decided } from './timeline.js';
import { Violation } from './violation.js';

/** Follows an event of the catalog about a dividend, a split, income or a carry. Any other changes nothing. */
export function marketAfterPayout(
  market: Market,
  { type, data }: Decided['events'][number],
  { id, job }: Attempt,
): Market {
  const demand = (isLawful: unknown, problem: string) => {
    if (!isLawful) throw new Violation('lawful decisions', `${id} ${problem}`, data);
  };
  if (type === 'IncomePublished' && job.type === 'income import') {
    for (const row of data.rows) {
      const day = dayOf(row.date);
      const known = market.income.find((each) => each.day === day);
      const isCovered = day <= market.carriedThrough || isFixed(market, [MONEY_FUND], day);
      demand(!known || !isCovered, 'corrected a row that a carry or a fixed day covers');
      const from = known?.from ?? publishedThrough(market) + 1;
      demand(from === dayOf(row.from), 'published a row that does not follow the one before');
      const compounds = known?.compounds ?? termsOf(market, MONEY_FUND).income_compounds;
      const income = [
        ...market.income.filter((each) => each !== known),
        { from, day, rate: units(job.rates[day]!), compounds },
      ];
      market = { ...market, income: income.sort((a, b) => a.day - b.day) };
    }
    return market;
  }
  if (type === 'CarryRecorded') {
    demand(
      job.type === 'carry run' && job.day === dayOf(data.date),
      'recorded a carry that it was not asked for',
    );
    return { ...market, carriedThrough: Math.max(market.carriedThrough, dayOf(data.date)) };
  }
  if (!type.startsWith('Action')) return market;

  const [fund, day] = [data.product_id, dayOf((data.action ?? data).ex_date)];
  const known = actionOn(market, fund, day);
  if (job.type === 'declaration' || job.type === 'withdrawal') {
    demand(!known?.terms, 'changed an action that a run had recorded');
    if (job.type === 'withdrawal') return withAction(market, fund, day);
    demand(
      known || !isFixed(market, [fund], day) || (job.force && job.action.perShare),
      'declared an action on a fixed day',
    );
    return withAction(market, fund, day, job.action);
  }
  demand(known && job.type === 'confirmation run' && day <= job.day, 'ran an action that was not due');
  if (type === 'ActionFinished') return withAction(market, fund, day, { ...known!, isFinished: true });
  const terms = known!.terms ?? {
    nav: units(data.terms.nav),
    method: termsOf(market, fund, timeOn(day, 0)).dividend_method,
  };
  demand(
    terms.nav === (fixingOf(market, fund, day) ?? terms).nav,
    "recorded an action at another NAV than its day's",
  );
  return withAction(market, fund, day, { ...known!, terms, isFinished: false });
}

/** Counts what a decision of the catalog replaces. */
export function countChanges(before: Market, { events }: Decided, count: (what: string) => void) {
  for (const { type, data } of events) {
    if (type === 'ActionDeclared' && actionOn(before, data.product_id, dayOf(data.action.ex_date)))
      count('declaration changed');
    if (type === 'IncomePublished' && dayOf(data.rows[0].date) <= publishedThrough(before))
      count('income corrected');
  }
}
