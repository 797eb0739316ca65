import { addDays, laterOf, type IsoDate } from '../dates.js';
import { decimal } from '../decimal.js';
import type { Decision } from '../decision.js';
import { compareText } from '../sorted.js';
import type { UndoLog } from '../undo-log.js';
import type { DatedNav, Declaration, NavEvent, PublishedNav } from './events.js';

/** One fund's NAVs by date, in no order. */
export class NavHistory extends Map<IsoDate, string> {
  /** The figures that were published with them, where a file had any. */
  readonly cumulativeNavs = new Map<IsoDate, string | undefined>();
  readonly dividendsToDate = new Map<IsoDate, string>();
}

const LARGEST_MOVE = '0.25';

/** Enough NAVs to tell whether a fund's cumulative NAV moves with its unit NAV. */
const DAYS_OF_CONTEXT = 30;

export function evolveNavHistory(history: NavHistory, { events }: Decision<NavEvent>, undo: UndoLog): void {
  for (const { type, data } of events) {
    for (const { nav_date, nav, cumulative_nav, dividends_to_date } of type === 'NavsRecorded'
      ? data.navs
      : [data]) {
      undo.set(history, nav_date, nav);
      // A correction that comes without a figure drops the one that came with the wrong NAV.
      if (cumulative_nav || type === 'NavCorrected')
        undo.set(history.cumulativeNavs, nav_date, cumulative_nav);
      if (dividends_to_date) undo.set(history.dividendsToDate, nav_date, dividends_to_date);
    }
  }
}

export function navsInOrder(history: NavHistory): DatedNav[] {
  return Array.from(history, ([nav_date, nav]) => ({ nav_date, nav })).sort(byDate);
}

export function navOnOrBefore(history: NavHistory, date: IsoDate): DatedNav | undefined {
  return navsInOrder(history).findLast(({ nav_date }) => nav_date <= date);
}

/** The stored NAVs from shortly before `from` through `to`, and the nearest of each figure on both sides, in order. */
export function navsAround(history: NavHistory, from: IsoDate, to: IsoDate): PublishedNav[] {
  const start = addDays(from, -DAYS_OF_CONTEXT);
  const { cumulativeNavs, dividendsToDate } = history;
  const dates = new Set(
    [history, cumulativeNavs, dividendsToDate].flatMap((each) => datesAround(each.keys(), start, to)),
  );
  return [...dates].sort().map((nav_date) =>
    published({
      nav_date,
      nav: history.get(nav_date) ?? '',
      cumulative_nav: cumulativeNavs.get(nav_date),
      dividends_to_date: dividendsToDate.get(nav_date),
    }),
  );
}

/** Without sorting the history, which a daily import would do for every fund. */
function datesAround(dates: Iterable<IsoDate>, from: IsoDate, to: IsoDate): IsoDate[] {
  const within: IsoDate[] = [];
  let [before, after] = ['', ''];
  for (const date of dates) {
    if (date < from) before = laterOf(before, date);
    else if (date <= to) within.push(date);
    else if (after === '' || date < after) after = date;
  }
  return [before, ...within, after].filter(Boolean);
}

export interface NavChanges {
  /** For `NavsRecorded`, in date order. */
  readonly added: readonly PublishedNav[];
  /** Each is a `NavCorrected`, and needs the operator's consent. */
  readonly corrected: readonly (PublishedNav & { readonly previous_nav: string })[];
  /** The fund's newest NAV once the changes are made. */
  readonly newest: DatedNav | undefined;
}

/** What `navs`, at most one a day, change in a fund's history. */
export function navChanges(history: NavHistory, navs: readonly PublishedNav[]): NavChanges {
  const changed = navs
    .filter(({ nav_date, nav }) => history.get(nav_date) !== nav)
    .map(published)
    .sort(byDate);
  const last = changed.at(-1);
  let nav_date = last?.nav_date ?? '';
  for (const date of history.keys()) nav_date = laterOf(nav_date, date);
  const nav = nav_date === last?.nav_date ? last.nav : history.get(nav_date);
  return {
    added: changed.filter((each) => !history.has(each.nav_date)),
    corrected: changed.flatMap((each) => {
      const previous_nav = history.get(each.nav_date);
      return previous_nav === undefined ? [] : [{ ...each, previous_nav }];
    }),
    newest: nav === undefined ? undefined : { nav_date, nav },
  };
}

function published({ nav_date, nav, cumulative_nav, dividends_to_date }: PublishedNav): PublishedNav {
  return {
    nav_date,
    nav,
    ...(cumulative_nav && { cumulative_nav }),
    ...(dividends_to_date && { dividends_to_date }),
  };
}

/** Whether a NAV is more than 25% from what the actions between leave of the one before. */
export function isJump(before: DatedNav, after: DatedNav, actions: readonly Declaration[]): boolean {
  const expected = actions
    .filter(({ ex_date }) => ex_date > before.nav_date && ex_date <= after.nav_date)
    .reduce(
      (nav, action) => (action.kind === 'split' ? nav.div(action.ratio) : nav.minus(action.per_share)),
      decimal(before.nav),
    );
  return decimal(after.nav).minus(expected).abs().gt(expected.times(LARGEST_MOVE));
}

function byDate(a: DatedNav, b: DatedNav): number {
  return compareText(a.nav_date, b.nav_date);
}
