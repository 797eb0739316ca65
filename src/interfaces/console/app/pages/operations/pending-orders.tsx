import type { JSX } from 'preact';
import type { ExpiryReport } from '../../../../../features/day-end/expire.js';
import { post } from '../../lib/api.js';
import { figure } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { useAction } from '../../lib/requests.js';
import { Card } from '../../parts/layout.js';
import { Notice, Problem } from '../../parts/states.js';
import { StoppedAccounts } from '../../parts/stopped-accounts.js';
import { GroupList } from '../group/groups.js';

export function PendingOrders({ version }: { version: unknown }): JSX.Element {
  const expiry = useAction((dry_run: boolean) =>
    post<ExpiryReport>('expirations', { dry_run }, { long: true }),
  );
  const found = expiry.value;
  const mayExpire = found?.dry_run === true && found.expired.length > 0;
  return (
    <Card
      title={t('Pending orders', '待确认申请')}
      actions={
        <>
          <button type="button" class="quiet" aria-busy={expiry.busy} onClick={() => expiry.run(true)}>
            {t('Find overdue ones', '查找逾期申请')}
          </button>
          {mayExpire && (
            <button type="button" onClick={() => expiry.run(false)}>
              {t('Expire them', '标记为过期')}
            </button>
          )}
        </>
      }
    >
      <Problem error={expiry.error} />
      {found && <Notice tone={found.dry_run ? 'info' : 'good'}>{summary(found)}</Notice>}
      {found?.skipped.map(({ group_id, message }) => (
        <Notice tone="warn">{`${group_id}: ${message}`}</Notice>
      ))}
      {found && <StoppedAccounts accounts={found.stopped_accounts} />}
      <GroupList
        key={found?.dry_run === false}
        path="groups?status=pending"
        version={version}
        empty={t('No order is waiting.', '没有待确认的申请。')}
      />
    </Card>
  );
}

function summary({ dry_run, ...orders }: ExpiryReport): string {
  const [expired, confirmable] = [figure(orders.expired.length), figure(orders.confirmable.length)];
  const ended = dry_run
    ? t(`Would expire: ${expired}.`, `将过期 ${expired} 笔。`)
    : t(`Expired: ${expired}.`, `已过期 ${expired} 笔。`);
  return `${ended} ${t(`Overdue, but ready to confirm: ${confirmable}.`, `逾期但仍可确认 ${confirmable} 笔。`)}`;
}
