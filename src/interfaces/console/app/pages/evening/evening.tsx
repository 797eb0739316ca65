import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Evening, EveningStep } from '../../../../../features/evening/schemas.js';
import { t, word } from '../../lib/language.js';
import { useLatest } from '../../lib/latest.js';
import { href, setQuery, withQuery, type Place } from '../../lib/router.js';
import { STEPS } from '../../lib/words.js';
import { Input } from '../../parts/forms.js';
import { Page } from '../../parts/layout.js';
import { Notice, Problem, Waiting } from '../../parts/states.js';
import { StoppedAccounts } from '../../parts/stopped-accounts.js';
import { StuckTransfers } from '../operations/stuck-transfers.js';
import { Corrections } from './corrections.js';
import { FilesIn, FilesOut, SettlementStep } from './outside-steps.js';
import { OverdueOrders } from './overdue-orders.js';
import { ActionsStep, CarryStep, NavsStep } from './price-steps.js';
import { RunStep } from './run.js';
import { StateBadge, type StepProps } from './step.js';

const ALL_STEPS = Object.keys(STEPS) as EveningStep[];

/** All that it says of a step comes from the ledger, so colleagues see the same. */
export function EveningPage({ query }: { query: Place['query'] }): JSX.Element {
  const {
    value: evening,
    error,
    busy,
    reload,
  } = useLatest<Evening>(withQuery('evening', { date: query.date }));
  const [refreshes, setRefreshes] = useState(0);
  return (
    <Page
      title={t('Evening', '日终处理')}
      lead={t('A trade date, from the files in to the files out.', '按顺序办理一个交易日的全部日终事项。')}
    >
      <div class="inline card">
        <Input
          label={t('Trade date', '交易日')}
          name="date"
          type="date"
          value={query.date ?? evening?.date ?? ''}
          // While a year is being typed, the field holds such dates as 0020-03-02.
          onChange={(date) => date >= '1' && setQuery({ date })}
        />
        {evening && (
          <>
            <DayLink date={evening.previous_date} label={t('Day before', '上一交易日')} />
            <DayLink date={evening.next_date} label={t('Day after', '下一交易日')} />
          </>
        )}
        <button
          type="button"
          class="quiet"
          aria-busy={busy}
          onClick={() => (setRefreshes(refreshes + 1), reload())}
        >
          {t('Refresh', '刷新')}
        </button>
      </div>
      <Problem error={error} retry={reload} />
      {evening && error && (
        <Notice tone="warn">{t('What follows may be out of date.', '以下状态可能不是最新的。')}</Notice>
      )}
      {evening ? (
        <Steps key={evening.date} evening={evening} onChange={reload} refreshes={refreshes} />
      ) : (
        !error && <Waiting />
      )}
    </Page>
  );
}

function DayLink({ date, label }: { date: string; label: string }): JSX.Element {
  return (
    <a class="button quiet" href={href('evening', { date })} title={date}>
      {label}
    </a>
  );
}

/** A correction takes long to work out, so of all that reloads the evening only Refresh reloads it too. */
function Steps({ refreshes, ...props }: StepProps & { refreshes: number }): JSX.Element {
  const { evening } = props;
  return (
    <>
      <Summary evening={evening} />
      <ol class="overview" aria-label={t('Steps', '步骤')}>
        {ALL_STEPS.map((step) => (
          <li key={step}>
            <button
              type="button"
              class="quiet"
              onClick={() => document.getElementById(`step-${step}`)?.focus()}
            >
              {word(STEPS, step)} <StateBadge state={evening[step].state} />
            </button>
          </li>
        ))}
      </ol>
      <FilesIn {...props} />
      <NavsStep {...props} />
      <ActionsStep {...props} />
      <RunStep {...props} />
      <CarryStep {...props} />
      <SettlementStep {...props} />
      <FilesOut {...props} />
      <Corrections key={refreshes} {...props} />
      <OverdueOrders {...props} />
      <StuckTransfers transfers={evening.stuck_transfers} />
    </>
  );
}

function Summary({ evening }: { evening: Evening }): JSX.Element {
  const { date, previous_date, corrections, stuck_transfers } = evening;
  const next = ALL_STEPS.find((step) => evening[step].state === 'owed');
  const others = [
    corrections.length > 0 && t('a NAV correction', '净值更正'),
    evening.run.overdue_orders > 0 && t('overdue orders', '逾期申请'),
    stuck_transfers.length > 0 && t('stuck transfers', '滞留的过户'),
  ].filter(Boolean);
  return (
    <>
      <Notice tone={evening.is_done ? 'good' : 'info'}>
        <strong>{headline(evening, next)}</strong>{' '}
        {evening.is_trading_day === false && t(`The market is closed on ${date}.`, `${date} 休市。`)}
      </Notice>
      {evening.is_trading_day === null && (
        <Notice tone="warn">
          {t(`The trading calendar does not cover ${date}.`, `交易日历未覆盖 ${date}。`)}{' '}
          <a href={href('imports', { kind: 'calendar' })}>{t('Import the calendar', '导入交易日历')}</a>
        </Notice>
      )}
      {evening.previous_is_unsigned && (
        <Notice tone="warn">
          {t(
            `The settlement or the files of ${previous_date} are not signed off.`,
            `上一交易日 ${previous_date} 的交收表或确认文件尚未签核。`,
          )}{' '}
          <a href={href('evening', { date: previous_date })}>{t('Open that evening', '前往该日')}</a>
        </Notice>
      )}
      {others.length > 0 && (
        <Notice tone="warn">
          {t(
            `Also owed, below the steps: ${others.join(', ')}.`,
            `另有待办，见页面末尾：${others.join('、')}。`,
          )}
        </Notice>
      )}
      <StoppedAccounts accounts={evening.stopped_accounts} />
    </>
  );
}

function headline(evening: Evening, next: EveningStep | undefined): string {
  const { date } = evening;
  if (evening.is_done) return t(`Nothing is owed for ${date}.`, `${date} 没有待办事项。`);
  if (evening.takes_orders && evening.is_trading_day !== false)
    return t(
      `${date} takes orders until 15:00 in Shanghai. Its evening starts after that.`,
      `${date} 15:00 前仍在受理申请，此后才能开始日终处理。`,
    );
  if (next) return t(`Next for ${date}: ${word(STEPS, next)}.`, `${date} 下一步：${word(STEPS, next)}。`);
  return t(`No step of ${date} is owed now.`, `${date} 的各步骤目前没有待办。`);
}
