import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { AlertView } from '../../../../../features/risk-desk/alert-views.js';
import type { ScanReport } from '../../../../../features/risk-desk/scan.js';
import { post } from '../../lib/api.js';
import { figure } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { useAction } from '../../lib/requests.js';
import { withQuery, type Place } from '../../lib/router.js';
import { useSession } from '../../lib/session.js';
import { ALERT_STATUSES, RULES } from '../../lib/words.js';
import { CsvButton } from '../../parts/download.js';
import { CustomerInput } from '../../parts/finders.js';
import { choicesOf, orAny, PeriodFields, Select } from '../../parts/forms.js';
import { Inquiry } from '../../parts/inquiry.js';
import { Page } from '../../parts/layout.js';
import { CustomerLink } from '../../parts/links.js';
import { Notice, Problem } from '../../parts/states.js';
import { StoppedAccounts } from '../../parts/stopped-accounts.js';
import { Paged, Table } from '../../parts/table.js';
import { AlertCard } from './alert.js';

export function AlertsPage({ query }: { query: Place['query'] }): JSX.Element {
  const { status = 'open' } = query;
  const path = withQuery('risk/alerts', { ...query, status: status === 'all' ? undefined : status });
  const [version, setVersion] = useState(0);
  const scan = useAction(() =>
    post<ScanReport>('risk/aml/scan', {}, { long: true }).finally(() => setVersion(version + 1)),
  );
  const actions = useSession().may('handleAlerts') && (
    <button type="button" class="quiet" aria-busy={scan.busy} onClick={() => scan.run()}>
      {t('Scan the watch list', '名单筛查')}
    </button>
  );
  const fields = (
    <>
      <Select
        label={t('Status', '状态')}
        name="status"
        value={status}
        choices={[...choicesOf(ALERT_STATUSES), ['all', t('All', '全部')]]}
      />
      <Select label={t('Rule', '规则')} name="rule" value={query.rule} choices={orAny(RULES)} />
      <CustomerInput name="customer_id" value={query.customer_id} />
      <PeriodFields of={t('Business date', '业务日期')} from={query.from} to={query.to} />
    </>
  );
  return (
    <Page
      title={t('Alerts', '风险预警')}
      lead={t(
        'An alert’s business date is its trade’s date, or else the day on which it was raised.',
        '业务日期为相关交易的交易日；与交易无关的预警，则为触发当日。',
      )}
      actions={actions}
    >
      <Problem error={scan.error} />
      {scan.value && <ScanOutcome report={scan.value} />}
      <Inquiry fields={fields} actions={<CsvButton path={path} name="alerts" />}>
        <Paged<AlertView>
          path={path}
          size={10}
          version={version}
          empty={t('No alert matches.', '没有符合条件的预警。')}
        >
          {(alerts) => alerts.map((alert) => <AlertCard key={alert.alert_id} alert={alert} />)}
        </Paged>
      </Inquiry>
    </Page>
  );
}

function ScanOutcome({ report }: { report: ScanReport }): JSX.Element {
  const { scanned, matches, alerts_raised, skipped } = report;
  return (
    <>
      <Notice tone={alerts_raised + skipped.length > 0 ? 'warn' : 'good'}>
        {t(
          `Customers scanned: ${figure(scanned)}. Matches: ${matches.length}. New alerts: ${alerts_raised}.`,
          `已筛查 ${figure(scanned)} 位客户，命中 ${matches.length} 条，新增预警 ${alerts_raised} 条。`,
        )}
      </Notice>
      <Table
        rows={skipped}
        columns={[
          [t('Not scanned', '未能筛查的客户'), (it) => <CustomerLink id={it.customer_id} />],
          [t('Why', '原因'), (it) => it.message, 'text'],
        ]}
      />
      <StoppedAccounts accounts={report.stopped_accounts} />
    </>
  );
}
