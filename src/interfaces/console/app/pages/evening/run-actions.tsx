import type { JSX } from 'preact';
import type { ConfirmationReport } from '../../../../../features/day-end/run-report.js';
import { figure } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { fundLabel } from '../../lib/names.js';
import { fundColumn } from '../../parts/links.js';
import { Notice } from '../../parts/states.js';
import { Table, withNote } from '../../parts/table.js';
import { termsOf } from '../funds/actions.js';
import { LeftOut } from './left-out.js';

/** The dividends and splits of a day-end run, or of its preview. */
export function RunActions({
  report: { actions, dry_run },
}: {
  report: ConfirmationReport;
}): JSX.Element | null {
  if (actions.length === 0) return null;
  return (
    <>
      <h4>{dry_run ? t('What goes ex', '将处理的分红与折算') : t('What went ex', '已处理的分红与折算')}</h4>
      <Table<(typeof actions)[number]>
        rows={actions.filter(({ status }) => status !== 'declared')}
        columns={[
          fundColumn(),
          [t('Ex-date', '除权除息日'), (it) => it.ex_date],
          [t('Kind', '类型'), termsOf],
          [t('Holdings', '持仓数'), (it) => figure(it.holdings), 'figure'],
          [t('Entitled shares', '权益份额'), (it) => figure(it.entitled_qty), 'figure'],
          [t('Paid in cash', '现金红利'), (it) => withNote(figure(it.cash_paid), it.pay_date), 'figure'],
          [t('Reinvested', '再投资金额'), (it) => figure(it.reinvested_amount), 'figure'],
          [t('New shares', '新增份额'), (it) => figure(it.added_qty), 'figure'],
        ]}
      />
      {actions.map(({ product_id: id, ex_date, status, waiting_count, waiting }) =>
        status === 'declared' ? (
          <Notice tone="warn">
            {t(
              `What ${fundLabel(id)} declared for ${ex_date} waits for that day's NAV, or for an earlier dividend or split.`,
              `${fundLabel(id)} 在 ${ex_date} 的分红或折算，须待当日净值导入且更早的分红或折算处理后才能进行。`,
            )}
          </Notice>
        ) : (
          <LeftOut
            heading={t(
              `Holdings of ${fundLabel(id)} that still wait for ${ex_date}`,
              `${fundLabel(id)} 在 ${ex_date} 尚待处理的持仓`,
            )}
            count={waiting_count}
            listed={waiting}
          />
        ),
      )}
    </>
  );
}
