import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { addDays } from '../../../../../domain/dates.js';
import type { CarryReport } from '../../../../../features/day-end/carry.js';
import { post } from '../../lib/api.js';
import { useFunds } from '../../lib/catalog.js';
import { figure, today } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { useAction } from '../../lib/requests.js';
import { Form, Input, Select, type Choice } from '../../parts/forms.js';
import { Card, Page } from '../../parts/layout.js';
import { FundLink } from '../../parts/links.js';
import { Problem } from '../../parts/states.js';
import { StoppedAccounts } from '../../parts/stopped-accounts.js';
import { Table } from '../../parts/table.js';
import { LeftOut } from './left-out.js';

interface Request {
  readonly date: string;
  readonly product_id?: string;
}

/** Only what has just been previewed can be run. */
export function CarryPage(): JSX.Element {
  const funds = (useFunds().value ?? []).filter(({ income_from }) => income_from !== null);
  const [request, setRequest] = useState<Request>({ date: addDays(today(), -1) });
  const run = useAction(async (sent: Request, dry_run: boolean) => ({
    sent,
    report: await post<CarryReport>('carries', { ...sent, dry_run }, { long: true }),
  }));
  const { sent, report } = run.value ?? {};
  const isPreviewed = sent === request && report?.dry_run === true;
  return (
    <Page
      title={t('Carry income', '收益结转')}
      lead={t(
        "Turns the money funds' unpaid income into shares. That income can then no longer be corrected. Running it again is safe.",
        '将货币基金的未付收益结转为份额，结转后的收益不能再更正。可放心重复执行。',
      )}
    >
      <Form class="inline card" onSubmit={() => run.run(request, true)}>
        <Input
          label={t('Income through', '收益截止日')}
          type="date"
          required
          value={request.date}
          onChange={(date) => setRequest({ ...request, date })}
        />
        <Select
          label={t('Fund', '基金')}
          choices={[['', t('All', '全部')], ...funds.map((it): Choice => [it.product_id, it.name])]}
          value={request.product_id}
          onChange={(id) => setRequest({ ...request, product_id: id || undefined })}
        />
        <button class="quiet" aria-busy={run.busy}>
          {t('Preview', '预览')}
        </button>
        <button type="button" disabled={!isPreviewed} onClick={() => run.run(request, false)}>
          {t('Carry the income', '执行结转')}
        </button>
      </Form>
      <Problem error={run.error} />
      {report && (isPreviewed || !report.dry_run) && <Totals report={report} />}
    </Page>
  );
}

function Totals({
  report: { date, dry_run, funds, stopped_accounts },
}: {
  report: CarryReport;
}): JSX.Element {
  return (
    <Card
      title={
        dry_run
          ? t('Preview: nothing is stored yet', '预览：尚未写入')
          : t('The carry has finished', '结转完成')
      }
    >
      <StoppedAccounts accounts={stopped_accounts} />
      <Table
        rows={funds}
        empty={t(`No fund has income to carry through ${date}.`, `截至 ${date} 没有可结转收益的基金。`)}
        columns={[
          [t('Fund', '基金'), (it) => <FundLink id={it.product_id} />],
          [t('Holdings', '持仓数'), (it) => figure(it.holdings), 'figure'],
          [t('Income', '收益'), (it) => figure(it.income), 'figure'],
          [t('New shares', '结转份额'), (it) => figure(it.qty), 'figure'],
          [t('Paid in cash', '现金支付'), (it) => figure(it.cash_paid), 'figure'],
          [t('Still unpaid', '剩余未付'), (it) => figure(it.unpaid_income), 'figure'],
        ]}
      />
      {funds.map(({ product_id: id, passed_over_count, passed_over }) => (
        <LeftOut
          heading={t(`Holdings of ${id} that are passed over`, `${id} 本次未结转的持仓`)}
          count={passed_over_count}
          listed={passed_over}
        />
      ))}
    </Card>
  );
}
