import { calendarEvents } from '../../../domain/catalog/changes.js';
import { dateOf, isWeekend, type IsoDate } from '../../../domain/dates.js';
import { groupBy } from '../../../domain/slices.js';
import { followClosures } from '../../day-end/closures.js';
import { catalogPlan, type CatalogChange } from '../catalog-plan.js';
import { defineKind, type Checking } from '../kind.js';
import { dateCell, required } from '../sheet/index.js';

/** The Shanghai exchange closes on 18 to 20 weekdays a year. */
const FEWEST_USUAL_CLOSURES = 10;

export const calendar = defineKind({
  columns: { date: required(dateCell, '休市日期', '休市日', '日期') },
  unused: ['节日', '名称', '备注', '说明', 'holiday', 'note'],
  check(rows, checking) {
    const years = [...groupBy(rows, ({ date }) => date.slice(0, 4))];
    for (const [year, [first, ...others]] of years) {
      // Vendors also publish the opposite list, and loading it would close the market all year.
      if (others.length >= 180)
        checking.problems.add(
          first.row,
          'date',
          `${year} has too many dates. List the closures, not the trading days`,
        );
      const dates = new Set([first, ...others].map(({ date }) => date));
      warnOfPartialYear(Number(year), dates, checking);
      if (checking.options.dryRun) warnOfNewClosures(Number(year), dates, checking);
    }
    const changes = years.map(([, own]): CatalogChange => ({
      rows: own,
      eventsFor: (catalog) =>
        calendarEvents(
          catalog,
          own.map(({ date }) => date),
        ),
    }));
    return {
      ...catalogPlan(changes, checking),
      followUp: async () => ({ moved_orders: await followClosures(checking.services, checking.caller) }),
    };
  },
});

function warnOfNewClosures(
  year: number,
  dates: ReadonlySet<IsoDate>,
  { catalog, services, warn }: Checking,
): void {
  const stored = catalog.closuresByYear.get(year) ?? dates;
  const today = dateOf(services.core.now());
  const closed = [...dates].filter((date) => date >= today && !isWeekend(date) && !stored.has(date)).sort();
  if (closed.length === 0) return;
  warn(
    `The file would close these trading days: ${closed.join(', ')}. Pending orders and unconfirmed lots that are dated by them would move to later days.`,
  );
}

/** One date stands for its whole year, so a list that runs over New Year replaces the neighbouring one too. */
function warnOfPartialYear(year: number, dates: ReadonlySet<IsoDate>, { catalog, warn }: Checking): void {
  const stored = catalog.closuresByYear.get(year);
  const dropped = [...(stored ?? [])].filter((date) => !dates.has(date));
  if (dropped.length > 0) {
    warn(
      `The file replaces all of ${year}, so these stored closures become trading days: ${dropped.join(', ')}. To keep them, import a file that lists them too.`,
    );
  } else if (!stored && dates.size < FEWEST_USUAL_CLOSURES) {
    warn(
      `The file closes only ${dates.size} of the days of ${year}, and every other weekday of that year becomes a trading day. If there are more closures, import the whole year.`,
    );
  }
}
