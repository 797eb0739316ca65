import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { SubmissionReport } from '../../../../../features/submissions/schemas.js';
import { post } from '../../lib/api.js';
import { figure, NONE } from '../../lib/format.js';
import { t, word } from '../../lib/language.js';
import { useAction } from '../../lib/requests.js';
import { withQuery } from '../../lib/router.js';
import { ERRORS } from '../../lib/words.js';
import { Form } from '../../parts/forms.js';
import { Card, Page, StatusBadge } from '../../parts/layout.js';
import { CustomerLink, GroupLink } from '../../parts/links.js';
import { Notice, Problem } from '../../parts/states.js';
import { Table, withNote } from '../../parts/table.js';
import { ColumnsField, DistributorField, EncodingField, FileField } from './file-fields.js';

type Row = SubmissionReport['results'][number];

interface Upload {
  readonly file?: File;
  readonly distributor?: string;
  readonly encoding?: string;
  readonly column?: string;
}

export function SubmissionsPage(): JSX.Element {
  const [upload, setUpload] = useState<Upload>({});
  const run = useAction(({ file, ...query }: Upload) =>
    post<SubmissionReport>(withQuery('submissions', query), file, { long: true }),
  );
  const edit = (change: Upload): void => (setUpload({ ...upload, ...change }), run.reset());
  return (
    <Page
      title={t('Order files', '申请文件')}
      lead={t(
        "Submit a distributor's orders before the day-end run. Each is dated by when the distributor took it. Submitting the same file again doubles nothing.",
        '请在日终确认前提交销售商的申请文件。各笔申请按其申请时间确定交易日，重复提交同一文件不会重复下单。',
      )}
    >
      <Form class="card" onSubmit={() => run.run(upload)}>
        <div class="inline">
          <DistributorField value={upload.distributor} onChange={(distributor) => edit({ distributor })} />
          <EncodingField value={upload.encoding} onChange={(encoding) => edit({ encoding })} />
        </div>
        <FileField
          columns="client_request_id, customer_id, trade_type, product_id / from_product_id + to_product_id, qty / amount, applied_at"
          error={run.error}
          onChange={(file) => edit({ file })}
        />
        <ColumnsField value={upload.column} onChange={(column) => edit({ column })} />
        <div class="actions">
          <button aria-busy={run.busy}>{t('Place the orders', '提交申请')}</button>
        </div>
      </Form>
      <Problem error={run.error} />
      {run.value && <Outcome report={run.value} />}
    </Page>
  );
}

function Outcome({ report }: { report: SubmissionReport }): JSX.Element {
  const { results, warnings } = report;
  const [rows, accepted, repeated, refused, unknown, unsent] = (
    ['rows', 'accepted', 'repeated', 'refused', 'unknown', 'unsent'] as const
  ).map((count) => figure(report[count]));
  const isUnfinished = report.unknown + report.unsent > 0;
  return (
    <Card title={t('Submitted', '提交结果')}>
      <Notice tone={report.refused > 0 || isUnfinished ? 'warn' : 'good'}>
        {t(
          `Rows: ${rows}. Accepted: ${accepted}. Done before: ${repeated}. Refused: ${refused}.`,
          `共 ${rows} 行，受理 ${accepted} 笔，此前已受理 ${repeated} 笔，拒绝 ${refused} 笔。`,
        )}
      </Notice>
      {isUnfinished && (
        <Notice tone="bad">
          {t(
            `Unknown: ${unknown}. Not sent: ${unsent}. Submit the same file again, unchanged, to finish it.`,
            `结果不明 ${unknown} 笔，未发送 ${unsent} 笔。请原样重新提交该文件。`,
          )}
        </Notice>
      )}
      {warnings.map((warning) => (
        <Notice tone="warn">{warning}</Notice>
      ))}
      <Table
        rows={[...results.filter(needsAttention), ...results.filter((row) => !needsAttention(row))]}
        columns={[
          [t('Row', '行号'), (it) => withNote(it.row, it.client_request_id, 'id')],
          [t('Customer', '客户'), (it) => <CustomerLink id={it.customer_id} />],
          [t('Order', '申请'), (it) => (it.group_id ? <GroupLink id={it.group_id} /> : NONE)],
          [t('Trade date', '交易日'), (it) => it.trade_date ?? NONE],
          [t('Outcome', '结果'), outcomeOf, 'text'],
        ]}
      />
    </Card>
  );
}

function needsAttention({ status }: Row): boolean {
  return status === 'refused' || status === 'processing';
}

function outcomeOf(row: Row): JSX.Element {
  if (needsAttention(row)) return withNote(word(ERRORS, row.error_code ?? 'OUTCOME_UNKNOWN'), row.message);
  return withNote(<StatusBadge status={row.status} />, row.replayed && t('done before', '此前已受理'));
}
