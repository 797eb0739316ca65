import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ConfirmationReport } from '../../../../../features/day-end/run-report.js';
import { movedFunds } from '../../../../responses/moved-funds.js';
import { post } from '../../lib/api.js';
import { figure, today } from '../../lib/format.js';
import { t, word } from '../../lib/language.js';
import { useAction } from '../../lib/requests.js';
import { withQuery } from '../../lib/router.js';
import { ERRORS } from '../../lib/words.js';
import { Form, Input } from '../../parts/forms.js';
import { Card, Page, StatusBadge } from '../../parts/layout.js';
import { CustomerLink, FundLink, GroupLink } from '../../parts/links.js';
import { Notice, Problem } from '../../parts/states.js';
import { StoppedAccounts } from '../../parts/stopped-accounts.js';
import { CsvButton, Table, withNote } from '../../parts/table.js';
import { FundDays, type Ratios } from './fund-days.js';
import { PendingOrders } from './pending-orders.js';
import { RunActions } from './run-actions.js';

/** Only what has just been previewed can be run, and the run is held to that preview's plan. */
export function DayEndPage(): JSX.Element {
  const [date, setDate] = useState(today());
  const [ratios, setRatios] = useState<Ratios>({});
  const [force, setForce] = useState(false);
  const [report, setReport] = useState<ConfirmationReport>();
  const [previewed, setPreviewed] = useState<string>();
  const request = {
    date,
    ratios: Object.fromEntries(Object.entries(ratios).filter(([, ratio]) => ratio !== '')),
    force,
  };
  const run = useAction(async (dry_run: boolean) => {
    setPreviewed(undefined);
    const plan = dry_run ? undefined : report?.plan;
    setReport(await post<ConfirmationReport>('confirmations', { ...request, plan, dry_run }, { long: true }));
    if (dry_run) setPreviewed(JSON.stringify(request));
  });
  return (
    <Page
      title={t('Day-end', '日终确认')}
      lead={t(
        "After 15:00, import the day's NAVs, then confirm its orders. The run also gives what goes ex. Running it again is safe.",
        '15:00 后导入当日净值，再确认当日申请，分红与折算一并处理。可放心重复执行。',
      )}
    >
      <Form class="inline card" onSubmit={() => run.run(true)}>
        <Input
          label={t('Trade date', '交易日')}
          type="date"
          required
          value={date}
          onChange={(value) => (setDate(value), setRatios({}), setForce(false), setReport(undefined))}
        />
        <button class="quiet" aria-busy={run.busy}>
          {t('Preview', '预览')}
        </button>
        <button type="button" disabled={previewed !== JSON.stringify(request)} onClick={() => run.run(false)}>
          {t('Confirm the orders', '执行确认')}
        </button>
      </Form>
      <Problem error={run.error} />
      {report && (
        <RunReport report={report}>
          <FundDays report={report} ratios={ratios} onRatios={setRatios} force={force} onForce={setForce} />
        </RunReport>
      )}
      {report && <RunActions report={report} />}
      <PendingOrders version={report} />
    </Page>
  );
}

function RunReport({
  report,
  children,
}: {
  report: ConfirmationReport;
  children: ComponentChildren;
}): JSX.Element {
  const { date, dry_run, confirmed, funds, pending, failed } = report;
  const left = Object.entries({ pending, failed }).flatMap(([status, orders]) =>
    orders.map((order) => ({ ...order, status })),
  );
  return (
    <Card
      title={
        dry_run
          ? t('Preview: nothing is stored yet', '预览：尚未写入')
          : t('The run has finished', '确认完成')
      }
      lead={
        dry_run
          ? t(
              'The run does just what this shows. If an order or a NAV changes first, it asks for a new preview.',
              '执行结果与本预览完全一致；若申请或净值在此期间有变，需重新预览。',
            )
          : t(
              `The CSV file lists the orders dated ${date}. The totals also count any earlier orders that this run confirmed.`,
              `CSV 文件仅列出交易日为 ${date} 的申请；合计还包含本次确认的更早交易日的申请。`,
            )
      }
      actions={
        !dry_run && <CsvButton path={withQuery('confirmations', { date })} name={`confirmations-${date}`} />
      }
    >
      <Notice tone={left.length > 0 ? 'warn' : dry_run ? 'info' : 'good'}>
        {t(
          `Confirmed: ${figure(confirmed)}. Still pending: ${figure(pending.length)}. Failed: ${figure(failed.length)}.`,
          `确认 ${figure(confirmed)} 笔，仍待确认 ${figure(pending.length)} 笔，失败 ${figure(failed.length)} 笔。`,
        )}
      </Notice>
      <StoppedAccounts accounts={report.stopped_accounts} />
      {children}
      <Table
        rows={movedFunds(funds)}
        columns={[
          [t('Fund', '基金'), (it) => <FundLink id={it.product_id} />],
          [t('Shares out', '赎回份额'), (it) => figure(it.out_qty), 'figure'],
          [t('Amount out', '赎回金额'), (it) => figure(it.out_amount), 'figure'],
          [t('Fees', '赎回费'), (it) => figure(it.redeem_fee), 'figure'],
          [t('Shares in', '申购份额'), (it) => figure(it.in_qty), 'figure'],
          [t('Deferred', '顺延份额'), (it) => figure(it.deferred_qty), 'figure'],
        ]}
      />
      <Table
        rows={left}
        columns={[
          [t('Order', '申请'), (it) => <GroupLink id={it.group_id} />],
          [t('Customer', '客户'), (it) => <CustomerLink id={it.customer_id} />],
          [t('Status', '状态'), (it) => <StatusBadge status={it.status} />],
          [t('Why', '原因'), (it) => withNote(word(ERRORS, it.error_code), it.message), 'text'],
        ]}
      />
    </Card>
  );
}
