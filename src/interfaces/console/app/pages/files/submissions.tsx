import type { JSX } from 'preact';
import type { Template } from '../../../../../features/imports/templates.js';
import type { SubmissionReport } from '../../../../../features/submissions/schemas.js';
import { figure, NONE, yuan } from '../../lib/format.js';
import { t, word } from '../../lib/language.js';
import { distributorLabel } from '../../lib/names.js';
import { useGet } from '../../lib/requests.js';
import { ERRORS, TRADE_TYPES } from '../../lib/words.js';
import { Form } from '../../parts/forms.js';
import { Card, Page, StatusBadge } from '../../parts/layout.js';
import { CustomerLink, FundLink, GroupLink } from '../../parts/links.js';
import { Notice } from '../../parts/states.js';
import { Table, withNote } from '../../parts/table.js';
import { ColumnGuide } from './columns.js';
import { ColumnsField, DistributorField, EncodingField, FileButtons, FileFields } from './file-fields.js';
import { useFileRun } from './file-run.js';
import { FileFunds, FileProblem, FileWarnings } from './findings.js';

type Row = SubmissionReport['results'][number];

/** What a row without a key is given. It would mean nothing to whoever made the file. */
const MADE_UP_KEY = /^(rows|file)-[0-9a-f]{32}-/;

function isUnfinished({ unknown, unsent }: SubmissionReport): boolean {
  return unknown + unsent > 0;
}

export function SubmissionsPage(): JSX.Element {
  const template = useGet<Template>('templates/orders');
  const run = useFileRun<SubmissionReport>('submissions', {
    linked: ['distributor'],
    isNamed: false,
    isUnfinished,
  });
  return (
    <Page
      title={t('Order files', '申请文件')}
      lead={t(
        "Submit a distributor's orders before the day-end run. Each is dated by when the distributor took it. Submitting the same file again doubles nothing.",
        '请在日终确认前提交销售商的申请文件。各笔申请按其申请时间确定交易日，重复提交同一文件不会重复下单。',
      )}
    >
      <Form class="card" onSubmit={run.store}>
        <FileFields
          run={run}
          hint={t('CSV or Excel, with English or Chinese headers.', 'CSV 或 Excel 文件，中英文表头均可。')}
        >
          <div class="inline">
            <DistributorField run={run} />
            <EncodingField run={run} />
          </div>
          <ColumnsField run={run} />
        </FileFields>
        <FileButtons run={run} label={t('Place the orders', '提交申请')} />
      </Form>
      <FileProblem run={run} template={template.value} />

      <FileWarnings of={run.report?.warning_details ?? []} template={template.value} />
      {run.report && <Outcome report={run.report} />}
      <ColumnGuide of={template} title={t('Orders', '交易申请')} />
    </Page>
  );
}

function Outcome({ report }: { report: SubmissionReport }): JSX.Element {
  const { results, dry_run } = report;
  const [rows, accepted, repeated, refused, unknown, unsent] = (
    ['rows', 'accepted', 'repeated', 'refused', 'unknown', 'unsent'] as const
  ).map((count) => figure(report[count]));

  return (
    <Card
      title={dry_run ? t('Preview: nothing is stored yet', '预览：尚未写入') : t('Submitted', '提交结果')}
    >
      <Notice tone={report.refused > 0 || isUnfinished(report) ? 'warn' : dry_run ? 'info' : 'good'}>
        {t(
          `Rows: ${rows}. Accepted: ${accepted}. Done before: ${repeated}. Refused: ${refused}.`,
          `共 ${rows} 行，受理 ${accepted} 笔，此前已受理 ${repeated} 笔，拒绝 ${refused} 笔。`,
        )}
      </Notice>
      {isUnfinished(report) && (
        <Notice tone="bad">
          {t(
            `Unknown: ${unknown}. Not sent: ${unsent}. Submit the same file again, unchanged, to finish it.`,
            `结果不明 ${unknown} 笔，未发送 ${unsent} 笔。请原样重新提交该文件。`,
          )}
        </Notice>
      )}
      {dry_run && <FileFunds funds={report.funds} />}
      <Table
        rows={[...results.filter(needsAttention), ...results.filter((row) => !needsAttention(row))]}
        columns={[
          [
            t('Row', '行号'),
            (it) => withNote(it.row, !MADE_UP_KEY.test(it.client_request_id) && it.client_request_id, 'id'),
          ],
          [
            t('Customer', '客户'),
            (it) => withNote(<CustomerLink id={it.customer_id} />, distributorLabel(it.distributor_id)),
          ],
          [
            t('Order', '申请'),
            (it) =>
              withNote(
                word(TRADE_TYPES, it.trade_type),
                !dry_run && it.group_id && <GroupLink id={it.group_id} />,
              ),
          ],
          [t('Fund', '基金'), fundsOf],
          [
            t('Asked', '申请份额或金额'),
            (it) => (it.requested_qty ? figure(it.requested_qty) : yuan(it.requested_amount)),
            'figure',
          ],
          [t('Trade date', '交易日'), (it) => it.trade_date ?? NONE],
          [t('Outcome', '结果'), outcomeOf, 'text'],
        ]}
      />
    </Card>
  );
}

function fundsOf({ from_product_id: from, to_product_id: to }: Row): JSX.Element {
  return (
    <>
      {from && <FundLink id={from} />}
      {from && to && '→ '}
      {to && <FundLink id={to} />}
    </>
  );
}

function needsAttention({ status }: Row): boolean {
  return status === 'refused' || status === 'processing';
}

function outcomeOf(row: Row): JSX.Element {
  if (needsAttention(row)) return withNote(word(ERRORS, row.error_code ?? 'OUTCOME_UNKNOWN'), row.message);
  return withNote(<StatusBadge status={row.status} />, row.replayed && t('done before', '此前已受理'));
}
