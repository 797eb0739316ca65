import type { JSX } from 'preact';
import type { Status } from '../../../../../features/operations/status-schema.js';
import { figure } from '../../lib/format.js';
import { t, word, type Vocabulary } from '../../lib/language.js';
import { useLatest } from '../../lib/latest.js';
import { useSession } from '../../lib/session.js';
import { Form, Input } from '../../parts/forms.js';
import { Badge, Card, Facts, Page } from '../../parts/layout.js';
import { Loaded, Notice } from '../../parts/states.js';
import { isSetUp, SetupGuide } from '../setup.js';
import { Projections } from './projections.js';
import { RepairOutcome, useRepair } from './repair.js';
import { StuckTransfers } from './stuck-transfers.js';
import { useVerification, Verification } from './verification.js';
import { Webhooks } from './webhooks.js';

const REFRESH_MS = 5000;

const STORES: Vocabulary = {
  log: ['Event log', '事件日志'],
  tables: ['Tables', '数据表'],
  redis: ['Coordination', '协调服务'],
};
const KINDS: Vocabulary = {
  embedded: ['Embedded', '内置'],
  sqlite: ['SQLite', 'SQLite'],
  eventstore: ['EventStoreDB', 'EventStoreDB'],
  mysql: ['MySQL', 'MySQL'],
  redis: ['Redis', 'Redis'],
};

export function OperationsPage(): JSX.Element {
  const status = useLatest<Status>('status', () => REFRESH_MS);
  const verification = useVerification();
  const isDisproved = verification.value?.result?.ok === false;
  return (
    <Page title={t('Operations', '系统运维')}>
      <Loaded from={status}>{(it) => <Health status={it} isDisproved={isDisproved} />}</Loaded>
      <Verification latest={verification} />
      <Projections status={status.value} onRebuilt={status.reload} />
      {status.value?.webhook && <Webhooks webhook={status.value.webhook} />}
      {useSession().may('operate') && <Repair onDone={status.reload} />}
    </Page>
  );
}

function Health({ status, isDisproved }: { status: Status; isDisproved: boolean }): JSX.Element {
  const stores = Object.entries(status.stores).map(([name, store]) => {
    const state = store && (
      <>
        {word(KINDS, store.kind)}{' '}
        <Badge tone={store.up ? 'good' : 'bad'}>{store.up ? t('Up', '正常') : t('Down', '故障')}</Badge>
      </>
    );
    return [word(STORES, name), state ?? undefined] as const;
  });
  return (
    <>
      <SetupGuide setup={status.setup} />
      {status.ok && !isDisproved && isSetUp(status.setup) && (
        <Notice tone="good">{t('Nothing needs attention.', '一切正常。')}</Notice>
      )}
      {status.problems.map((problem) => (
        <Notice tone="warn">{problem}</Notice>
      ))}
      {status.foreign_streams.length > 0 && (
        <Notice tone="info">
          {t(
            "Another application's events are passed over in:",
            '以下事件流中有其他应用写入的事件，已跳过：',
          )}{' '}
          {status.foreign_streams.join(', ')}
        </Notice>
      )}
      <Facts
        as="stats"
        of={[
          ...stores,
          [t('Pending orders', '待确认申请'), figure(status.pending_orders)],
          [t('Overdue orders', '逾期申请'), figure(status.overdue_orders)],
          [t('Transfers in transit', '在途过户'), figure(status.transfers_in_transit)],
          [t('Failed risk checks', '风控检查出错'), figure(status.failed_risk_checks)],
        ]}
      />
      <StuckTransfers transfers={status.stuck_transfers} />
    </>
  );
}

function Repair({ onDone }: { onDone: () => void }): JSX.Element {
  const repair = useRepair(onDone);
  return (
    <Card
      title={t('Repair one trade', '修复单笔交易')}
      lead={t(
        'Restores its rows from the log, and runs its risk check if that had failed.',
        '按日志恢复该交易的数据行；如风控检查曾出错，则重新执行。',
      )}
    >
      <Form class="inline" onSubmit={({ id = '' }) => repair.run(id)} onEdit={repair.reset}>
        <Input label={t('Group id', '交易编号')} name="id" placeholder="CNV-…" required />
        <button class="quiet" aria-busy={repair.busy}>
          {t('Repair', '修复')}
        </button>
      </Form>
      <RepairOutcome repair={repair} />
    </Card>
  );
}
