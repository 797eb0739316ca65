import type { IsoDate } from '../dates.js';
import { decimal } from '../decimal.js';
import type { Decision } from '../decision.js';
import { compareText } from '../sorted.js';
import type { UndoLog } from '../undo-log.js';
import type { DatedNav, Declaration, NavEvent } from './events.js';

/** One fund's NAVs by date, in no order. */
export type NavHistory = Map<IsoDate, string>;

const LARGEST_MOVE = '0.25';

export function evolveNavHistory(history: NavHistory, { events }: Decision<NavEvent>, undo: UndoLog): void {
  for (const { type, data } of events) {
    for (const { nav_date, nav } of type === 'NavsRecorded' ? data.navs : [data])
      undo.set(history, nav_date, nav);
  }
}

export function navsInOrder(history: NavHistory): DatedNav[] {
  return Array.from(history, ([nav_date, nav]) => ({ nav_date, nav })).sort(byDate);
}

export function navOnOrBefore(history: NavHistory, date: IsoDate): DatedNav | undefined {
  return navsInOrder(history).findLast(({ nav_date }) => nav_date <= date);
}

export interface NavChanges {
  /** For `NavsRecorded`, in date order. */
  readonly added: readonly DatedNav[];
  /** Each is a `NavCorrected`, and needs the operator's consent. */
  readonly corrected: readonly (DatedNav & { readonly previous_nav: string })[];
  /** The fund's newest NAV once the changes are made. */
  readonly newest: DatedNav | undefined;
  /** The NAV before `newest`, if `newest` is changing and is more than 25% from what the actions between leave of it. */
  readonly jumpFrom: DatedNav | undefined;
}

/** What `navs`, at most one a day, change in a fund's history. */
export function navChanges(
  history: NavHistory,
  navs: readonly DatedNav[],
  actions: readonly Declaration[] = [],
): NavChanges {
  const changed = navs.filter(({ nav_date, nav }) => history.get(nav_date) !== nav).sort(byDate);
  const [newest, before] = newestTwo(history, changed);
  const jumps =
    newest && before && history.get(newest.nav_date) !== newest.nav && isJump(before, newest, actions);
  return {
    added: changed
      .filter(({ nav_date }) => !history.has(nav_date))
      .map(({ nav_date, nav }) => ({ nav_date, nav })),
    corrected: changed.flatMap(({ nav_date, nav }) => {
      const previous_nav = history.get(nav_date);
      return previous_nav === undefined ? [] : [{ nav_date, nav, previous_nav }];
    }),
    newest,
    jumpFrom: jumps ? before : undefined,
  };
}

/** Without sorting the history, which a daily import would do for every fund. */
function newestTwo(history: NavHistory, changed: readonly DatedNav[]): DatedNav[] {
  let [first, second] = ['', ''];
  for (const date of history.keys()) {
    if (date > first) [first, second] = [date, first];
    else if (date > second) second = date;
  }
  const candidates: NavHistory = new Map();
  for (const date of [first, second]) if (date) candidates.set(date, history.get(date) ?? '');
  for (const { nav_date, nav } of changed.slice(-2)) candidates.set(nav_date, nav);
  return navsInOrder(candidates).reverse();
}

function isJump(before: DatedNav, after: DatedNav, actions: readonly Declaration[]): boolean {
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
