import type { JSX } from 'preact';
import type { FundReport, Report } from '../../../../../features/audit/questions/report.js';
import { fundsWithAny } from '../../../../responses/report-figures.js';
import { figure, today } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { useGet } from '../../lib/requests.js';
import { withQuery, type Place } from '../../lib/router.js';
import { PeriodFields } from '../../parts/forms.js';
import { Inquiry } from '../../parts/inquiry.js';
import { Card, Page } from '../../parts/layout.js';
import { fundColumn } from '../../parts/links.js';
import { Empty, Loaded } from '../../parts/states.js';
import type { Column } from '../../parts/table.js';
import { Book, BookRows, PendingNotice, SourceSelect } from './book.js';

export function ReportPage({ query: { from, to, source } }: { query: Place['query'] }): JSX.Element {
  return (
    <Page
      title={t('Report', '汇总报表')}
      lead={t('Control totals for each fund.', '各基金在期间内的控制总数。')}
    >
      <Inquiry
        button={t('Run the report', '生成报表')}
        fields={
          <>
            <PeriodFields from={from ?? `${today().slice(0, 8)}01`} to={to ?? today()} required />
            <SourceSelect value={source} />
          </>
        }
      >
        {from && to && <Answer path={withQuery('report', { from, to, source })} />}
      </Inquiry>
    </Page>
  );
}

function Answer({ path }: { path: string }): JSX.Element {
  return (
    <Loaded from={useGet<Report>(path, { long: true })}>
      {({ from, to, funds, pending_orders }) => (
        <Book
          title={`${from} ${t('to', '至')} ${to}`}
          path={path}
          fileName={`report-${from}-${to}`}
          whole={funds.length}
        >
          <PendingNotice count={pending_orders} />
          <Totals funds={funds} />
        </Book>
      )}
    </Loaded>
  );
}

function Totals({ funds }: { funds: FundReport[] }): JSX.Element {
  if (funds.length === 0)
    return <Empty>{t('No shares were held or traded in that period.', '该期间没有持仓或交易。')}</Empty>;
  const columns = (headings: Partial<FundReport>): Column<FundReport>[] => [
    fundColumn(),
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
          <BookRows name={Object.keys(headings)[0] ?? ''} rows={rows} columns={columns(headings)} />
        </Card>
      )
    );
  };
  return (
    <>
      <Card title={t('Shares', '份额')}>
        <BookRows
          name="shares"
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
        <BookRows
          name="cash"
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
