import { addDays, type IsoDate } from '../dates.js';
import { decimal } from '../decimal.js';
import type { Decision } from '../decision.js';
import { LongList, type ListOrder } from '../long-list.js';
import { compareText } from '../sorted.js';
import type { UndoLog } from '../undo-log.js';
import type { Money, Nav } from '../units.js';
import type { DatedNav, Declaration, NavEvent, PublishedNav } from './events.js';

type Day = Pick<DatedNav, 'nav_date'>;

/** One figure for each of some days, in date order. */
type Series<Figure> = LongList<Day & { readonly figure: Figure }, Day>;

export interface NavHistory {
  readonly navs: Series<Nav>;
  /** The figures that were published with them, where a file had any. */
  readonly cumulativeNavs: Series<Nav>;
  readonly dividendsToDate: Series<Money>;
}

export const BY_NAV_DATE: ListOrder<Day> = {
  name: 'NAVs',
  itemsPerPage: 64,
  isBefore: (a, b) => a.nav_date < b.nav_date,
  keyOf: ({ nav_date }) => ({ nav_date }),
};

export function emptyNavHistory(): NavHistory {
  const series = <Figure>(): Series<Figure> => new LongList(BY_NAV_DATE);
  return { navs: series(), cumulativeNavs: series(), dividendsToDate: series() };
}

const LARGEST_MOVE = '0.25';

/** Enough NAVs to tell whether a fund's cumulative NAV moves with its unit NAV. */
const DAYS_OF_CONTEXT = 30;

export function evolveNavHistory(history: NavHistory, { events }: Decision<NavEvent>, undo: UndoLog): void {
  for (const { type, data } of events) {
    for (const { nav_date, nav, cumulative_nav, dividends_to_date } of type === 'NavsRecorded'
      ? data.navs
      : [data]) {
      history.navs.put({ nav_date, figure: nav }, undo);
      // A correction that comes without a figure drops the one that came with the wrong NAV.
      if (cumulative_nav) history.cumulativeNavs.put({ nav_date, figure: cumulative_nav }, undo);
      else if (type === 'NavCorrected') history.cumulativeNavs.remove({ nav_date }, undo);
      if (dividends_to_date) history.dividendsToDate.put({ nav_date, figure: dividends_to_date }, undo);
    }
  }
}

export function recordedNav({ navs }: NavHistory, nav_date: IsoDate): string | undefined {
  return navs.get({ nav_date })?.figure;
}

export function navsInOrder({ navs }: NavHistory): DatedNav[] {
  return Array.from(navs, ({ nav_date, figure }) => ({ nav_date, nav: figure }));
}

export function navOnOrBefore({ navs }: NavHistory, date: IsoDate): DatedNav | undefined {
  for (const { nav_date, figure } of navs.reversed()) if (nav_date <= date) return { nav_date, nav: figure };
  return undefined;
}

/** The stored NAVs from shortly before `from` through `to`, and the nearest of each figure on both sides, in order. */
export function navsAround(history: NavHistory, from: IsoDate, to: IsoDate): PublishedNav[] {
  const start = addDays(from, -DAYS_OF_CONTEXT);
  const { navs, cumulativeNavs, dividendsToDate } = history;
  const dates = new Set(
    [navs, cumulativeNavs, dividendsToDate].flatMap((each) => datesAround(each, start, to)),
  );
  return [...dates].sort().map((nav_date) =>
    published({
      nav_date,
      nav: recordedNav(history, nav_date) ?? '',
      cumulative_nav: cumulativeNavs.get({ nav_date })?.figure,
      dividends_to_date: dividendsToDate.get({ nav_date })?.figure,
    }),
  );
}

/** From the newest back, so that a daily import reads only the last weeks. */
function datesAround(series: Series<string>, from: IsoDate, to: IsoDate): IsoDate[] {
  const dates: IsoDate[] = [];
  for (const { nav_date } of series.reversed()) {
    if (nav_date > to) dates.length = 0;
    dates.push(nav_date);
    if (nav_date < from) break;
  }
  return dates;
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
    .filter(({ nav_date, nav }) => recordedNav(history, nav_date) !== nav)
    .map(published)
    .sort(byDate);
  const last = changed.at(-1);
  const stored = navOnOrBefore(history, '9');
  const newest = last && last.nav_date >= (stored?.nav_date ?? '') ? last : stored;
  return {
    added: changed.filter((each) => recordedNav(history, each.nav_date) === undefined),
    corrected: changed.flatMap((each) => {
      const previous_nav = recordedNav(history, each.nav_date);
      return previous_nav === undefined ? [] : [{ ...each, previous_nav }];
    }),
    newest: newest && { nav_date: newest.nav_date, nav: newest.nav },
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
