import { isOpenOn, weekdaysOf, yearOf } from '../../../domain/catalog/calendar.js';
import { calendarEvents } from '../../../domain/catalog/changes.js';
import { dateOf, isWeekend, type IsoDate } from '../../../domain/dates.js';
import { groupBy, type Some } from '../../../domain/slices.js';
import { followClosures } from '../../day-end/closures.js';
import {
  closureDays,
  flaggedDays,
  tradingDays,
  type CalendarDays,
  type CalendarRow,
} from '../calendar-days.js';
import { catalogPlan, type CatalogChange } from '../catalog-plan.js';
import { inDateOrder } from '../fund-rows.js';
import { about, note } from '../guide-wording.js';
import { defineKind, type Checking } from '../kind.js';
import { listed } from '../listed.js';
import { CALENDAR_MEANINGS } from '../meanings.js';
import { choiceCell, dateCell, optional, type RowOf } from '../sheet/index.js';
import { say as ofSheet } from '../sheet/wording.js';
import { calendar as say } from '../wording.js';

const LISTED_DATES = 30;

/** The exchanges traded on a few weekends in their first years, before there was an open-ended fund. */
const FIRST_YEAR_OF_FUNDS = 2001;

const YES = ['1', 'y', 'yes', 't', 'true', '是'];
const NO = ['0', 'n', 'no', 'f', 'false', '否'];
const OPEN = ['开市', '开盘', '开', '交易', '交易日', 'trading'];
const CLOSED = ['休市', '闭市', '休', '非交易日', 'close', 'holiday'];

const columns = {
  date: {
    ...optional(dateCell, '休市日期', '休市日', '日期', '日历日期', '自然日', 'cal_date', 'calendar_date'),
    alternative: 'trade_date',
  },
  trade_date: optional(
    dateCell,
    '交易日',
    '交易日期',
    'trade_day',
    'trade_days',
    'trading_day',
    'trading_date',
  ),
  is_open: optional(
    choiceCell({ open: [...YES, ...OPEN], closed: [...NO, ...CLOSED] }),
    ...['是否交易', '是否交易日', '是否开市', '是否开盘', '交易标志', '开市标志'],
    ...['open', 'is_trading_day', 'is_trade_day', 'is_trading'],
  ),
  is_closed: optional(
    choiceCell({ closed: [...YES, ...CLOSED], open: [...NO, ...OPEN] }),
    '是否休市',
    '休市标志',
    'closed',
  ),
};

type Row = RowOf<typeof columns>;

export const calendar = defineKind({
  columns,
  guide: {
    about: about.calendar(),
    variants: {
      trade_date: note.otherCalendars(),
      is_open: note.otherCalendars(),
      is_closed: note.otherCalendars(),
    },
  },
  unused: [
    ...['节日', '名称', '备注', '说明', '星期', 'holiday', 'note', 'weekday', 'exchange', 'pretrade_date'],
    ...['exchangeCD', 'prevTradeDate', 'isWeekEnd', 'isMonthEnd', 'isQuarterEnd', 'isYearEnd'],
  ],
  meanings: CALENDAR_MEANINGS,
  options: ['tradingDays'],
  check(read, checking) {
    const { options, headings, problems } = checking;
    const hasFlags =
      headings.has('is_open') ||
      headings.has('is_closed') ||
      read.some((row) => (row.is_open ?? row.is_closed) !== undefined);
    const dated = read.flatMap((row) => calendarRowOf(row, hasFlags, checking));
    problems.throwIfAny();
    const rows = inDateOrder(dated as Some<CalendarRow>, 'date', problems);
    const daysIn = options.tradingDays ? tradingDays : hasFlags ? flaggedDays : closureDays;
    const daysByYear = groupBy(daysIn(rows, checking), ([date]) => yearOf(date));
    const changes = Array.from(
      groupBy(dated, ({ date }) => yearOf(date)),
      ([year, own]): CatalogChange => {
        const days = new Map(daysByYear.get(year));
        warnOfChanges(year, days, checking);
        return { rows: own, eventsFor: (catalog) => calendarEvents(catalog, days) };
      },
    );
    return {
      ...catalogPlan(changes, checking),
      followUp: async () => ({ moved_orders: await followClosures(checking.services, checking.caller) }),
    };
  },
});

function calendarRowOf(read: Row, hasFlags: boolean, { options, problems }: Checking): CalendarRow[] {
  const { row, trade_date, date = trade_date, is_open, is_closed } = read;
  const flag = is_open ?? is_closed;
  const isOpen = flag ? flag === 'open' : options.tradingDays === true;
  if (date === undefined) problems.add(row, 'date', ofSheet.noValue());
  else if (hasFlags && !flag) problems.add(row, 'is_open', say.noFlag());
  else if (flag !== (is_closed ?? flag)) problems.add(row, 'is_closed', say.contradicts());
  else if (!flag && date !== (trade_date ?? date)) problems.add(row, 'trade_date', say.otherDate());
  else if (!flag && trade_date && !isOpen) {
    problems.add(row, 'trade_date', say.listsTradingDays());
    problems.throwIfAny();
  } else if (isOpen && isWeekend(date) && yearOf(date) >= FIRST_YEAR_OF_FUNDS)
    problems.add(row, 'date', say.weekend({ date }));
  else return [{ row, date, isOpen }];
  return [];
}

function warnOfChanges(
  year: number,
  days: CalendarDays,
  { catalog, services, options, warnings }: Checking,
): void {
  const today = dateOf(services.core.now());
  const becoming = (after: boolean | undefined, before: boolean | undefined): IsoDate[] =>
    weekdaysOf(year).filter((date) => days.get(date) === after && isOpenOn(catalog, date) === before);
  const opened = becoming(true, false);
  if (opened.length > 0) warnings.ofFile(say.opens({ dates: listed(opened, LISTED_DATES) }));
  const closed = becoming(false, true).filter((date) => date >= today);
  if (options.dryRun && closed.length > 0)
    warnings.ofFile(say.closes({ dates: listed(closed, LISTED_DATES) }));
  const [first, ...later] = becoming(undefined, undefined).filter((date) => date >= today);
  const others = later.length > 0 ? say.laterWeekdays({ count: later.length, year }) : null;
  if (first) warnings.ofFile(say.uncovered({ date: first, others }));
}
