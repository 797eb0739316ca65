import type { ComponentChildren, JSX } from 'preact';
import { addDays } from '../../../../../domain/dates.js';
import type { CarryReport } from '../../../../../features/day-end/carry.js';
import type { Evening } from '../../../../../features/evening/schemas.js';
import { post } from '../../lib/api.js';
import { useFunds } from '../../lib/catalog.js';
import { figure, today } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { fundLabel } from '../../lib/names.js';
import { useAction, useGet, useLoad } from '../../lib/requests.js';
import type { Place } from '../../lib/router.js';
import { fundChoice, Input, Select } from '../../parts/forms.js';
import { Inquiry } from '../../parts/inquiry.js';
import { Card, Page } from '../../parts/layout.js';
import { fundColumn, ImportLink } from '../../parts/links.js';
import { Loaded, Problem } from '../../parts/states.js';
import { StoppedAccounts } from '../../parts/stopped-accounts.js';
import { Table } from '../../parts/table.js';
import { LeftOut } from './left-out.js';
import { Carries } from './price-steps.js';

export function CarryPage({ query: { date, product_id } }: { query: Place['query'] }): JSX.Element {
  const evening = useGet<Evening>('evening');
  const carries = evening.value?.carry.funds ?? [];
  return (
    <Page
      title={t('Income and carries', '收益结转')}
      lead={t(
        "A carry turns the money funds' unpaid income into shares. That income can then no longer be corrected.",
        '将货币基金的未付收益结转为份额，结转后的收益不能再更正。每日收益可在各基金页面查看。',
      )}
      actions={<ImportLink kind="income" label={t('Import income', '导入收益')} />}
    >
      {carries.length > 0 && (
        <Card title={t('Money funds', '货币基金')}>
          <Carries funds={carries} />
        </Card>
      )}
      <Loaded from={useFunds()}>
        {(funds) => (
          <Inquiry
            button={t('Preview', '预览')}
            fields={
              <>
                <Input
                  label={t('Income through', '收益截止日')}
                  name="date"
                  type="date"
                  required
                  value={date ?? addDays(today(), -1)}
                />
                <Select
                  label={t('Fund', '基金')}
                  name="product_id"
                  value={product_id}
                  choices={[
                    ['', t('All', '全部')],
                    ...funds
                      .filter((it) => it.income_from !== null || it.product_id === product_id)
                      .map(fundChoice),
                  ]}
                />
              </>
            }
          >
            {date && <Carry request={{ date, product_id }} onTried={evening.reload} />}
          </Inquiry>
        )}
      </Loaded>
    </Page>
  );
}

/** The run is held to the plan of the preview above its button. */
function Carry({ request, onTried }: { request: object; onTried: () => void }): JSX.Element {
  const preview = useLoad(JSON.stringify(request), (signal) =>
    post<CarryReport>('carries', { ...request, dry_run: true }, { long: true, signal }),
  );
  const run = useAction((plan: string) =>
    post<CarryReport>('carries', { ...request, plan }, { long: true }).finally(onTried),
  );
  if (run.error) return <Problem error={run.error} />;
  if (run.value) return <Totals report={run.value} />;
  return (
    <Loaded from={preview}>
      {(report) => (
        <Totals report={report}>
          {report.funds.length > 0 && (
            <div class="actions">
              <button type="button" aria-busy={run.busy} onClick={() => run.run(report.plan)}>
                {t('Carry the income', '执行结转')}
              </button>
            </div>
          )}
        </Totals>
      )}
    </Loaded>
  );
}

function Totals({ report, children }: { report: CarryReport; children?: ComponentChildren }): JSX.Element {
  const { date, dry_run, funds, stopped_accounts } = report;
  return (
    <Card
      title={
        dry_run
          ? t('Preview: nothing is stored yet', '预览：尚未写入')
          : t('The carry has finished', '结转完成')
      }
      lead={t(`Income through ${date}.`, `收益截至 ${date}。`)}
    >
      <StoppedAccounts accounts={stopped_accounts} />
      <Table<(typeof funds)[number]>
        rows={funds}
        empty={t(`No fund has income to carry through ${date}.`, `截至 ${date} 没有可结转收益的基金。`)}
        columns={[
          fundColumn(),
          [t('Holdings', '持仓数'), (it) => figure(it.holdings), 'figure'],
          [t('Income', '收益'), (it) => figure(it.income), 'figure'],
          [t('New shares', '结转份额'), (it) => figure(it.qty), 'figure'],
          [t('Paid in cash', '现金支付'), (it) => figure(it.cash_paid), 'figure'],
          [t('Still unpaid', '剩余未付'), (it) => figure(it.unpaid_income), 'figure'],
        ]}
      />
      {funds.map(({ product_id: id, passed_over_count, passed_over }) => (
        <LeftOut
          heading={t(
            `Holdings of ${fundLabel(id)} that are passed over`,
            `${fundLabel(id)} 本次未结转的持仓`,
          )}
          count={passed_over_count}
          listed={passed_over}
        />
      ))}
      {children}
    </Card>
  );
}
