import type { JSX } from 'preact';
import type { ExpiryReport } from '../../../../../features/day-end/expire.js';
import { post } from '../../lib/api.js';
import { figure } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { useAction } from '../../lib/requests.js';
import { useSession } from '../../lib/session.js';
import { Card } from '../../parts/layout.js';
import { customerColumn, GroupLink } from '../../parts/links.js';
import { Notice, Problem } from '../../parts/states.js';
import { StoppedAccounts } from '../../parts/stopped-accounts.js';
import { Table } from '../../parts/table.js';
import type { StepProps } from './step.js';

/** The orders that expire are those that were listed, or none. */
export function OverdueOrders({ evening, onChange }: StepProps): JSX.Element | null {
  const mayOperate = useSession().may('operate');
  const expiry = useAction((plan?: string) =>
    post<ExpiryReport>('expirations', { plan, dry_run: plan === undefined }, { long: true }).finally(
      onChange,
    ),
  );
  const found = expiry.value;
  const count = evening.run.overdue_orders;
  if (count === 0 && found?.dry_run !== false && !expiry.error) return null;
  return (
    <Card
      title={t('Overdue orders', '逾期申请')}
      lead={t(
        `Still pending long after their confirmation day: ${figure(count)}. Import their NAVs and confirm them, or expire them, which frees their shares.`,
        `${figure(count)} 笔申请已超过确认期限。请导入净值后确认；无法确认的可标记为过期，其占用的份额随即释放。`,
      )}
      actions={
        mayOperate && (
          <button type="button" class="quiet" aria-busy={expiry.busy} onClick={() => expiry.run()}>
            {t('See which would expire', '预览将过期的申请')}
          </button>
        )
      }
    >
      <Problem error={expiry.error} />
      {found && <Outcome report={found} />}
      {found?.dry_run && found.expired.length > 0 && (
        <div class="actions">
          <button type="button" onClick={() => expiry.run(found.plan)}>
            {t('Expire them', '标记为过期')}
          </button>
        </div>
      )}
    </Card>
  );
}

function Outcome({ report }: { report: ExpiryReport }): JSX.Element {
  const { dry_run, expired, confirmable, skipped } = report;
  const [ended, spared] = [figure(expired.length), figure(confirmable.length)];
  const rows = [
    ...expired.map((order) => ({
      ...order,
      message: dry_run ? t('Would expire', '将过期') : t('Expired', '已过期'),
    })),
    ...skipped,
    ...confirmable.map((order) => ({ ...order, message: t('Can be confirmed now', '现在可以确认') })),
  ];
  return (
    <>
      <Notice tone={dry_run ? 'info' : 'good'}>
        {dry_run
          ? t(`Would expire: ${ended}.`, `将过期 ${ended} 笔。`)
          : t(`Expired: ${ended}.`, `已过期 ${ended} 笔。`)}{' '}
        {t(`Overdue, but ready to confirm: ${spared}.`, `逾期但仍可确认 ${spared} 笔。`)}
      </Notice>
      <StoppedAccounts accounts={report.stopped_accounts} />
      <Table
        rows={rows}
        columns={[
          [t('Order', '申请'), (it) => <GroupLink id={it.group_id} />],
          customerColumn(),
          [t('Trade date', '交易日'), (it) => it.trade_date],
          [t('Outcome', '处理结果'), (it) => it.message, 'text'],
        ]}
      />
    </>
  );
}
