import type { JSX } from 'preact';
import type { FundReport, Report } from '../../../../features/audit/questions/report.js';
import { fundsWithAny } from '../../../responses/report-figures.js';
import { figure, today } from '../lib/format.js';
import { t } from '../lib/language.js';
import { api } from '../lib/api.js';
import { useAction } from '../lib/requests.js';
import { withQuery } from '../lib/router.js';
import { Form, PeriodFields, type Values } from '../parts/forms.js';
import { Card, Page } from '../parts/layout.js';
import { FundLink } from '../parts/links.js';
import { Empty, Problem } from '../parts/states.js';
import { CsvButton, Table, type Column } from '../parts/table.js';
import { PendingNotice } from './books/book.js';

/** A report reads the whole log, so it runs only when it is asked for. */
export function ReportPage(): JSX.Element {
  const report = useAction((period: Values) => api<Report>(withQuery('report', period), { long: true }));
  const { from, to, pending_orders = 0 } = report.value ?? {};
  return (
    <Page
      title={t('Report', '汇总报表')}
      lead={t('Control totals for each fund, from the log alone.', '各基金的控制总数，直接由事件日志得出。')}
      actions={
        report.value && <CsvButton path={withQuery('report', { from, to })} name={`report-${from}-${to}`} />
      }
    >
      <Form class="inline card" onSubmit={report.run}>
        <PeriodFields from={`${today().slice(0, 8)}01`} to={today()} required />
        <button aria-busy={report.busy}>{t('Run the report', '生成报表')}</button>
      </Form>
      <Problem error={report.error} />
      <PendingNotice count={pending_orders} />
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
  const occasional = (title: string, headings: Partial<FundReport>): JSX.Element | false => {
    const rows = fundsWithAny(funds, Object.keys(headings));
    return (
      rows.length > 0 && (
        <Card title={title}>
          <Table rows={rows} columns={columns(headings)} />
        </Card>
      )
    );
  };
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
      {occasional(t('Dividends and income', '分红与收益'), {
        dividend_cash: t('Cash dividends', '现金红利'),
        dividend_reinvested: t('Reinvested', '再投资金额'),
        reinvested_qty: t('Shares bought', '再投资份额'),
        income_paid: t('Income paid', '结付收益'),
        carried_in_qty: t('Carried in', '结转增加'),
        carried_out_qty: t('Carried out', '结转减少'),
      })}
      {occasional(t('Splits, reversals and transfers', '折算、冲正与过户'), {
        split_in_qty: t('Split in', '折算增加'),
        split_out_qty: t('Split out', '折算减少'),
        reversed_in_qty: t('Reversed in', '冲正增加'),
        reversed_out_qty: t('Reversed out', '冲正减少'),
        transferred_in_qty: t('Transferred in', '过户转入'),
        transferred_out_qty: t('Transferred out', '过户转出'),
        in_transit_qty: t('In transit', '在途'),
      })}
    </>
  );
}
