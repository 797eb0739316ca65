import type { JSX } from 'preact';
import { weekdaysOf, yearOf } from '../../../../../domain/catalog/calendar.js';
import { addDays, addMonths, daysBetween, isWeekend } from '../../../../../domain/dates.js';
import { slices } from '../../../../../domain/slices.js';
import type { CalendarYearView } from '../../../../../ledger/products.js';
import { today } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { useLoad } from '../../lib/requests.js';
import { setQuery, type Place } from '../../lib/router.js';
import { wholeList } from '../../lib/whole-list.js';
import { Select } from '../../parts/forms.js';
import { Card, Facts, Page } from '../../parts/layout.js';
import { Empty, Loaded } from '../../parts/states.js';

const A_MONDAY = '2024-01-01';

export function CalendarPage({ query }: { query: Place['query'] }): JSX.Element {
  const years = useLoad('calendar', (signal) => wholeList<CalendarYearView>('calendar', signal));
  return (
    <Page
      title={t('Calendar', '交易日历')}
      lead={t(
        'Orders are dated, confirmed and settled by these days.',
        '申请的交易日、确认日和交收日均按此日历计算。',
      )}
    >
      <Loaded from={years}>
        {(all) => <Years all={all} wanted={Number(query.year ?? yearOf(today()))} />}
      </Loaded>
    </Page>
  );
}

function Years({ all, wanted }: { all: CalendarYearView[]; wanted: number }): JSX.Element {
  const shown = all.find(({ year }) => year === wanted) ?? all.at(-1);
  if (!shown) {
    return (
      <Empty>
        {t(
          'No calendar has been imported yet, so no order can be placed.',
          '尚未导入交易日历，暂不能受理申请。',
        )}
      </Empty>
    );
  }
  const { year, closures, uncovered } = shown;
  const months = Array.from({ length: 12 }, (_, index) => addMonths(`${year}-01-01`, index));
  return (
    <Card
      title={t(`${year}`, `${year} 年`)}
      actions={
        <Select
          label={t('Year', '年份')}
          value={String(year)}
          choices={all.map((each) => [String(each.year), String(each.year)])}
          onChange={(chosen) => setQuery({ year: chosen })}
        />
      }
    >
      <Facts
        of={[
          [t('Trading days', '交易日'), weekdaysOf(year).length - closures.length - uncovered.length],
          [t('Closed weekdays', '休市的工作日'), closures.length],
          [t('Not known yet', '尚未确定'), uncovered.length > 0 && uncovered.length],
        ]}
      />
      <div class="months">
        {months.map((first) => (
          <Month key={first} first={first} year={shown} />
        ))}
      </div>
      <p class="legend">
        <span class="closed">{t('Closed', '休市')}</span>
        {uncovered.length > 0 && <span class="uncovered">{t('Not known yet', '尚未确定')}</span>}
        <span>{t('The market never opens at weekends.', '周末一律休市。')}</span>
      </p>
    </Card>
  );
}

function Month({ first, year }: { first: string; year: CalendarYearView }): JSX.Element {
  const named = (day: string, part: Intl.DateTimeFormatOptions): string =>
    new Date(day).toLocaleDateString(t('en', 'zh-CN'), { ...part, timeZone: 'UTC' });
  const before = (new Date(first).getUTCDay() + 6) % 7;
  const length = before + daysBetween(first, addMonths(first, 1));
  const days = Array.from({ length }, (_, index) => addDays(first, index - before));
  return (
    <table>
      <caption>{named(first, { month: 'long' })}</caption>
      <thead>
        <tr>
          {Array.from({ length: 7 }, (_, index) => (
            <th scope="col">{named(addDays(A_MONDAY, index), { weekday: 'short' })}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {slices(days, 7).map((week) => (
          <tr>{week.map((day) => (day < first ? <td /> : <Day day={day} year={year} />))}</tr>
        ))}
      </tbody>
    </table>
  );
}

function Day({ day, year }: { day: string; year: CalendarYearView }): JSX.Element {
  const [kind, state] = year.closures.includes(day)
    ? ['closed', t('closed', '休市')]
    : year.uncovered.includes(day)
      ? ['uncovered', t('not known yet', '尚未确定')]
      : [isWeekend(day) ? 'weekend' : undefined];
  return (
    <td
      class={kind}
      aria-label={state && `${day} ${state}`}
      aria-current={day === today() ? 'date' : undefined}
    >
      {Number(day.slice(8))}
    </td>
  );
}
