import type { ComponentChildren, JSX } from 'preact';
import type { ConfirmationReport } from '../../../../../features/day-end/run-report.js';
import { movedFunds } from '../../../../responses/moved-funds.js';
import { figure } from '../../lib/format.js';
import { t, word } from '../../lib/language.js';
import { ERRORS } from '../../lib/words.js';
import { StatusBadge } from '../../parts/layout.js';
import { customerColumn, fundColumn, GroupLink } from '../../parts/links.js';
import { Notice } from '../../parts/states.js';
import { StoppedAccounts } from '../../parts/stopped-accounts.js';
import { Table, withNote } from '../../parts/table.js';
import { FundDays } from './ratios.js';
import { RunActions } from './run-actions.js';

/** A run or its preview. `children` come after all that it shows. */
export function RunReport(props: { report: ConfirmationReport; children?: ComponentChildren }): JSX.Element {
  const { report, children } = props;
  const { dry_run, days, pending, failed } = report;
  const title = dry_run
    ? t('Preview: nothing is stored yet', '预览：尚未写入')
    : t('The run has finished', '确认完成');
  const funds = movedFunds(report.funds);
  const left = Object.entries({ pending, failed }).flatMap(([status, orders]) =>
    orders.map((order) => ({ ...order, status })),
  );
  const [confirmed, waiting, refused] = [report.confirmed, pending.length, failed.length].map(figure);
  return (
    <section class="part" aria-label={title}>
      <h3>{title}</h3>
      <Notice tone={left.length > 0 ? 'warn' : dry_run ? 'info' : 'good'}>
        {dry_run
          ? t(
              `To be confirmed: ${confirmed}. To stay pending: ${waiting}. To fail: ${refused}.`,
              `将确认 ${confirmed} 笔，仍待确认 ${waiting} 笔，将失败 ${refused} 笔。`,
            )
          : t(
              `Confirmed: ${confirmed}. Still pending: ${waiting}. Failed: ${refused}.`,
              `已确认 ${confirmed} 笔，仍待确认 ${waiting} 笔，失败 ${refused} 笔。`,
            )}
      </Notice>
      <StoppedAccounts accounts={report.stopped_accounts} />
      {days.length > 0 && (
        <h4>{t(`Days that are fixed: ${figure(days.length)}`, `锁定明细：${figure(days.length)} 项`)}</h4>
      )}
      <FundDays days={days} />
      <RunActions report={report} />
      {funds.length > 0 && <h4>{t('Totals of the orders', '申请确认合计')}</h4>}
      <Table<(typeof funds)[number]>
        rows={funds}
        columns={[
          fundColumn(),
          [t('Shares out', '赎回及转出份额'), (it) => figure(it.out_qty), 'figure'],
          [t('Amount out', '赎回及转出金额'), (it) => figure(it.out_amount), 'figure'],
          [t('Fees', '赎回费'), (it) => figure(it.redeem_fee), 'figure'],
          [t('Shares in', '申购及转入份额'), (it) => figure(it.in_qty), 'figure'],
          [t('Amount in', '申购及转入净额'), (it) => figure(it.in_amount), 'figure'],
          [t('Deferred', '顺延份额'), (it) => figure(it.deferred_qty), 'figure'],
        ]}
      />
      {left.length > 0 && <h4>{t('Orders that are not confirmed', '未能确认的申请')}</h4>}
      <Table
        rows={left}
        columns={[
          [t('Order', '申请'), (it) => withNote(<GroupLink id={it.group_id} />, it.trade_date)],
          customerColumn(),
          [t('Status', '状态'), (it) => <StatusBadge status={it.status} />],
          [t('Why', '原因'), (it) => withNote(word(ERRORS, it.error_code), it.message), 'text'],
        ]}
      />
      {children}
    </section>
  );
}
