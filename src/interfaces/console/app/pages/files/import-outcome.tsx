import type { JSX } from 'preact';
import type { ImportReport } from '../../../../../features/imports/schemas.js';
import type { Template } from '../../../../../features/imports/templates.js';
import { save } from '../../lib/api.js';
import { figure } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { Card } from '../../parts/layout.js';
import { customerColumn, GroupLink } from '../../parts/links.js';
import { Notice } from '../../parts/states.js';
import { StoppedAccounts } from '../../parts/stopped-accounts.js';
import { Table } from '../../parts/table.js';
import type { FileRun } from './file-run.js';
import { FileFunds, FileWarnings } from './findings.js';
import { FirstRows, Overwrites } from './import-tables.js';

export function ImportOutcome(props: {
  report: ImportReport;
  run: FileRun;
  template?: Template;
}): JSX.Element {
  const { report, run, template } = props;
  const { dry_run } = report;
  const [rows, changed, unchanged] = [report.rows, report.changed, report.unchanged].map(figure);
  return (
    <>
      <FileWarnings of={report.warning_details} template={template} />
      <Card
        title={dry_run ? t('Preview: nothing is stored yet', '预览：尚未写入') : t('Imported', '导入完成')}
        actions={
          dry_run && (
            <button type="button" aria-busy={run.isStoring} onClick={run.store}>
              {t('Import', '确认导入')}
            </button>
          )
        }
      >
        <Notice tone={dry_run ? 'info' : 'good'}>
          {t(
            `Rows: ${rows}. New or changed: ${changed}. Unchanged: ${unchanged}.`,
            `共 ${rows} 行，新增或变更 ${changed} 行，未变 ${unchanged} 行。`,
          )}
        </Notice>
        {Boolean(report.moved_orders) && (
          <Notice tone="info">
            {t(
              `Orders whose dates or lots moved past the new closures: ${figure(report.moved_orders)}.`,
              `${figure(report.moved_orders)} 笔申请的交易日或确认日因新增休市日而顺延。`,
            )}
          </Notice>
        )}

        <StoppedAccounts accounts={report.stopped_accounts} />
        {!showsEachFundOnce(report) && <FileFunds funds={report.funds} />}
        <Overwrites report={report} template={template} />
        {dry_run && <FirstRows report={report} template={template} />}
      </Card>

      {report.affected_trades.length > 0 && <AffectedTrades report={report} />}
    </>
  );
}

/** The rows of an evening's NAVs name every fund once, so a list of their funds would only repeat them. */
function showsEachFundOnce({ dry_run, rows, funds, preview }: ImportReport): boolean {
  return dry_run && funds.length === rows && preview.filter((row) => 'product_id' in row).length === rows;
}

/** A preview corrects no NAV, so importing its adjustments would make right holdings wrong. */
function AffectedTrades({ report }: { report: ImportReport }): JSX.Element {
  const { affected_trades, adjustments, dry_run } = report;
  const saveAdjustments = (): void =>
    save(new Blob([JSON.stringify(adjustments, null, 2)]), 'adjustments.json');
  return (
    <Card
      title={t('Trades priced at a wrong NAV', '受净值更正影响的交易')}
      lead={
        dry_run
          ? t(
              'They keep their terms. Their adjustments can be saved after the import.',
              '这些交易保持原样。确认导入后可保存调整文件。',
            )
          : t(
              'They keep their terms. Save the adjustments, review them, then import them.',
              '这些交易保持原样。请保存调整文件，复核后再导入。',
            )
      }
      actions={
        !dry_run &&
        adjustments.length > 0 && (
          <button type="button" class="quiet" onClick={saveAdjustments}>
            {t('Save the adjustments', '保存调整文件')}
          </button>
        )
      }
    >
      <Table
        rows={affected_trades}
        columns={[
          [t('Trade', '交易编号'), (it) => <GroupLink id={it.group_id} />],
          customerColumn(),
          [t('Date', '交易日'), (it) => it.trade_date],
          [t('Shares owed', '份额差异'), (it) => figure(it.shares_difference), 'figure'],
          [t('Cash owed', '资金差异'), (it) => figure(it.cash_difference), 'figure'],
          [t('Shares as cash', '折为资金的份额'), (it) => figure(it.shares_as_cash), 'figure'],
          [t('Waiting', '待扣回份额'), (it) => figure(it.shares_waiting), 'figure'],
        ]}
      />
      {affected_trades.some((it) => it.shares_waiting !== '0.00') && (
        <Notice tone="warn">
          {t(
            'Waiting shares are reserved or frozen, or a dividend or split is due. Import this file again once that is over.',
            '待扣回份额被占用、被冻结，或尚有分红、折算未处理。请待其结束后再次导入本文件。',
          )}
        </Notice>
      )}
      {affected_trades.some((it) => it.shares_as_cash !== '0.00') && (
        <Notice tone="warn">
          {t(
            'Shares as cash were sold since the trade. Their value is in the cash owed.',
            '折为资金的份额已在交易后卖出，无法扣回，其价值已计入资金差异。',
          )}
        </Notice>
      )}
    </Card>
  );
}
