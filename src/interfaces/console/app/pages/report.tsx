import type { JSX } from 'preact';
import type { FundReport, Report } from '../../../../features/audit/questions/report.js';
import { figure, today } from '../lib/format.js';
import { t } from '../lib/language.js';
import { api } from '../lib/api.js';
import { useAction } from '../lib/requests.js';
import { withQuery } from '../lib/router.js';
import { Form, PeriodFields, type Values } from '../parts/forms.js';
import { Card, Page } from '../parts/layout.js';
import { FundLink } from '../parts/links.js';
import { Empty, Problem } from '../parts/states.js';
import { Table, type Column } from '../parts/table.js';

/** A report reads the whole log, so it runs only when it is asked for. */
export function ReportPage(): JSX.Element {
  const report = useAction((period: Values) => api<Report>(withQuery('report', period), { long: true }));
  return (
    <Page
      title={t('Report', '汇总报表')}
      lead={t('Control totals for each fund, from the log alone.', '各基金的控制总数，直接由事件日志得出。')}
    >
      <Form class="inline card" onSubmit={report.run}>
        <PeriodFields from={`${today().slice(0, 8)}01`} to={today()} required />
        <button aria-busy={report.busy}>{t('Run the report', '生成报表')}</button>
      </Form>
      <Problem error={report.error} />
      {report.value && <Totals funds={report.value.funds} />}
    </Page>
  );
}

function Totals({ funds }: { funds: FundReport[] }): JSX.Element {
  if (funds.length === 0)
    return <Empty>{t('No shares were held or traded in that period.', '该期间没有持仓或交易。')}</Empty>;
  const columns = (headings: Partial<FundReport>): Column<FundReport>[] => [
    [t('Fund', '基金'), (it) => <FundLink id={it.product_id} />],
    ...Object.entries(headings).map(([name, heading]): Column<FundReport> => [
      heading,
      (it) => figure(it[name as keyof FundReport]),
      'figure',
    ]),
  ];
  return (
    <>
      <Card title={t('Shares', '份额')}>
        <Table
          rows={funds}
          columns={columns({
            opening_qty: t('Opening', '期初'),
            in_qty: t('In', '增加'),
            out_qty: t('Out', '减少'),
            closing_qty: t('Closing', '期末'),
            rounding_diff: t('Rounding', '尾差'),
          })}
        />
      </Card>
      <Card title={t('Cash and fees', '资金与费用')}>
        <Table
          rows={funds}
          columns={columns({
            net_cash: t('Net cash', '资金净额'),
            subscribe_fee: t('Subscription fees', '申购费'),
            diff_fee: t('Top-up fees', '补差费'),
            redeem_fee: t('Redemption fees', '赎回费'),
            fee_to_fund: t('Kept by the fund', '计入基金资产'),
          })}
        />
      </Card>
    </>
  );
}
