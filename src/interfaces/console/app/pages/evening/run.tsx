import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ConfirmationReport } from '../../../../../features/day-end/run-report.js';
import type { Evening } from '../../../../../features/evening/schemas.js';
import { post } from '../../lib/api.js';
import { figure, percent } from '../../lib/format.js';
import { t, word } from '../../lib/language.js';
import { fundLabel } from '../../lib/names.js';
import { readRate } from '../../lib/numbers.js';
import { useAction } from '../../lib/requests.js';
import { href, withQuery } from '../../lib/router.js';
import { useSession } from '../../lib/session.js';
import { GROUP_STATUSES } from '../../lib/words.js';
import { CsvButton } from '../../parts/download.js';
import { Form } from '../../parts/forms.js';
import { Facts, type Fact } from '../../parts/layout.js';
import { Notice, Problem } from '../../parts/states.js';
import { namesOf, unsignedIn } from './outside-steps.js';
import { isUndecided, NO_CHOICE, RatioChoices, type Choice, type FundDay } from './ratios.js';
import { RunReport } from './run-report.js';
import { Step, type StepProps } from './step.js';

const confirm = (request: object): Promise<ConfirmationReport> =>
  post('confirmations', request, { long: true });

export function RunStep({ evening, onChange }: StepProps): JSX.Element {
  const { date, run, takes_orders } = evening;
  const mayRun = useSession().may('operate') && !takes_orders;
  return (
    <Step
      step="run"
      evening={evening}
      lead={leadOf(evening)}
      actions={
        run.fixed_funds > 0 && (
          <CsvButton path={withQuery('confirmations', { date })} name={`confirmations-${date}`} />
        )
      }
    >
      <Standing evening={evening} />
      {mayRun && <Run evening={evening} onChange={onChange} />}
    </Step>
  );
}

function leadOf({ takes_orders, run, navs }: Evening): string {
  if (takes_orders)
    return t('The day can be run after 15:00 in Shanghai.', '北京时间 15:00 后才能执行确认。');
  if (run.state === 'none') return t('There is nothing to confirm.', '当日没有需要确认的内容。');
  if (run.state === 'done')
    return navs.state === 'done' || navs.state === 'none'
      ? t('Every order has been dealt with.', '当日申请已全部处理。')
      : t(
          'Every order has been dealt with. Run it again when the other NAVs are in.',
          '当日申请已全部处理。其余净值导入后，请再执行一次。',
        );
  if (run.state === 'waiting') return t('What is left waits for its NAV.', '须待净值导入后才能继续。');
  return t(
    'Preview first. The run then does just what the preview showed, or asks you again. Running it twice is safe.',
    '先预览，再执行。执行结果与预览完全一致，数据如有变化会要求重新预览。重复执行不会重复确认。',
  );
}

function Standing({ evening: { date, run } }: { evening: Evening }): JSX.Element {
  const counts = Object.entries(run.orders).map(([status, count]): Fact => [
    word(GROUP_STATUSES, status),
    <a href={href('trades', { status, from: date, to: date })}>{figure(count)}</a>,
  ]);
  return (
    <>
      <Facts
        of={[
          [
            t('Orders of the day', '当日申请'),
            figure(Object.values(run.orders).reduce((sum, count) => sum + count, 0)),
          ],
          ...counts,
          [t('Funds fixed', '已锁定基金'), figure(run.fixed_funds)],
          [t('Funds to fix', '待锁定基金'), run.unfixed_funds.length > 0 && figure(run.unfixed_funds.length)],
        ]}
      />
      {run.ratios.map(({ product_id, ratio }) => (
        <Notice tone="info">
          {t(
            `${fundLabel(product_id)} is fixed at a ratio of ${percent(ratio)} for this day. That cannot change.`,
            `${fundLabel(product_id)} 当日的确认比例已定为 ${percent(ratio)}，不能再更改。`,
          )}
        </Notice>
      ))}
      {run.earlier_days.map((day) => (
        <Notice tone="warn">
          {t(
            `Orders of ${day.date} that are still pending: ${figure(day.orders)}. This run takes them first.`,
            `${day.date} 还有 ${figure(day.orders)} 笔申请待确认，本次执行会先处理它们。`,
          )}{' '}
          <a href={href('evening', { date: day.date })}>{t('Open that evening', '前往该日')}</a>
        </Notice>
      ))}
    </>
  );
}

/** Only what has just been previewed can be run, and the run is held to that preview's plan. */
function Run({ evening, onChange }: StepProps): JSX.Element {
  const { date } = evening;
  const [choice, setChoice] = useState(NO_CHOICE);
  // A ratio changes none of the figures that it is chosen on, so these outlast the preview that gave them.
  const [days, setDays] = useState<readonly FundDay[]>([]);
  const preview = useAction(async () => {
    const report = await confirm({ ...requestOf(date, choice), dry_run: true });
    setDays(report.days);
    onChange();
    return report;
  }, [choice]);
  const run = useAction(async ({ plan, ...previewed }: ConfirmationReport) => {
    const report = await confirm({ ...requestOf(date, choice), plan }).finally(
      () => (preview.reset(), onChange()),
    );
    setDays([]);
    setChoice(NO_CHOICE);
    return { report, differs: report.confirmed !== previewed.confirmed };
  });
  const shown = preview.value;
  return (
    <>
      <Form class="options" onSubmit={() => run.busy || (run.reset(), preview.run())}>
        <RatioChoices
          date={date}
          days={days}
          choice={choice}
          onChoice={run.busy ? () => undefined : setChoice}
        />
        <div class="actions">
          <button
            class={shown || evening.run.state !== 'owed' ? 'quiet' : undefined}
            aria-busy={preview.busy}
          >
            {t('Preview', '预览')}
          </button>
        </div>
      </Form>
      <Problem error={preview.error ?? run.error} />
      {shown && (
        <RunReport report={shown}>
          <LastWord evening={evening} report={shown} />
          <div class="actions">
            <button
              type="button"
              disabled={shown.days.some(isUndecided)}
              aria-busy={run.busy}
              onClick={() => run.run(shown)}
            >
              {t('Confirm the orders', '执行确认')}
            </button>
          </div>
        </RunReport>
      )}
      {run.value?.differs && (
        <Notice tone="warn">
          {t(
            'The count differs from the preview. An order came in just as the day was fixed, or another run was under way. Check the totals below.',
            '确认笔数与预览不同：锁定的瞬间又有申请进入，或有他人同时执行。请核对以下结果。',
          )}
        </Notice>
      )}
      {run.value && <RunReport report={run.value.report} />}
    </>
  );
}

/** A ratio that cannot be read goes as it was typed, so that it is refused and never left out. */
function requestOf(date: string, { ratios, force }: Choice): object {
  const given = Object.entries(ratios).filter(([, typed]) => typed.trim() !== '');
  return {
    date,
    force,
    ratios: Object.fromEntries(given.map(([id, typed]) => [id, readRate(typed) ?? typed])),
  };
}

/** What stands in the way of the run, or cannot be mended after it. */
function LastWord({ evening, report }: { evening: Evening; report: ConfirmationReport }): JSX.Element {
  const undecided = report.days.find(isUndecided);
  const unsigned = namesOf(unsignedIn(evening.files_in));
  const fixes = report.days.some(({ ratio_source }) => ratio_source !== 'fixed');
  return (
    <>
      {undecided?.date === report.date && (
        <Notice tone="warn">
          {t(
            'A large day needs its ratio. Give it above, and preview again.',
            '发生巨额赎回，须先在上方填写确认比例并重新预览，才能执行确认。',
          )}
        </Notice>
      )}
      {undecided && undecided.date < report.date && (
        <Notice tone="warn">
          {t(
            `${undecided.date} had large redemptions, and needs its own ratio. Run that day first.`,
            `${undecided.date} 发生巨额赎回，须单独确定比例，请先处理该日。`,
          )}{' '}
          <a href={href('evening', { date: undecided.date })}>{t('Open that evening', '前往该日')}</a>
        </Notice>
      )}
      {fixes && unsigned && (
        <Notice tone="warn">
          {t(
            `The files of ${unsigned} are not signed off. After the run, these funds refuse any more orders for the day.`,
            `${unsigned} 的文件尚未签核收齐。执行确认后，上述基金不再接受当日的申请。`,
          )}
        </Notice>
      )}
    </>
  );
}
