import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ReadReport } from '../../../../../features/exchange/schemas.js';
import { download, post } from '../../lib/api.js';
import { useDistributors } from '../../lib/catalog.js';
import { figure } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { useAction } from '../../lib/requests.js';
import { withQuery } from '../../lib/router.js';
import { distributorChoice, Form, Input, Select } from '../../parts/forms.js';
import { Card, Page } from '../../parts/layout.js';
import { Notice, Problem } from '../../parts/states.js';
import { Table, withNote } from '../../parts/table.js';
import { FileField } from './file-fields.js';

export function ExchangePage(): JSX.Element {
  return (
    <Page
      title={t('Exchange files', '数据交换')}
      lead={t(
        "Read each distributor's JR/T 0017 files before the day-end run, and fetch its confirmations afterwards.",
        '请在日终确认前读入各销售商的 JR/T 0017 申请文件，日终确认后再下载确认文件。',
      )}
    >
      <Applications />
      <Confirmations />
    </Page>
  );
}

function Applications(): JSX.Element {
  const [file, setFile] = useState<File>();
  const run = useAction((dry_run: string) =>
    post<ReadReport>(withQuery('exchange', { dry_run }), file, { long: true }),
  );
  return (
    <Card title={t('Applications', '申请文件')}>
      <Form onSubmit={() => run.run('false')}>
        <FileField
          accept=".txt,.zip"
          hint={t(
            "A file 01 or 03, or a zip of the day's files.",
            '01 或 03 文件，或当日文件的 zip 压缩包。',
          )}
          error={run.error}
          onChange={(chosen) => (setFile(chosen), run.reset())}
        />
        <div class="actions">
          <button aria-busy={run.busy}>{t('Read', '读入')}</button>
          <button type="button" class="quiet" disabled={!file || run.busy} onClick={() => run.run('true')}>
            {t('Dry run', '试运行')}
          </button>
        </div>
      </Form>
      <Problem error={run.error} />
      {run.value && <Outcome report={run.value} />}
    </Card>
  );
}

function Outcome({ report }: { report: ReadReport }): JSX.Element {
  const [records, accepted, refused, repeated, waiting] = (
    ['records', 'accepted', 'refused', 'repeated', 'waiting'] as const
  ).map((count) => figure(report[count]));
  const days = report.confirm_dates.join(', ');
  return (
    <>
      <Notice tone={report.refused + report.waiting > 0 ? 'warn' : 'good'}>
        {t(
          `Records: ${records}. Accepted: ${accepted}. Refused: ${refused}. Answered before: ${repeated}.`,
          `共 ${records} 条，受理 ${accepted} 条，拒绝 ${refused} 条，此前已处理 ${repeated} 条。`,
        )}{' '}
        {days && t(`The answers are in the files of ${days}.`, `处理结果见 ${days} 的确认文件。`)}
      </Notice>
      {report.dry_run && (
        <Notice tone="info">
          {t('This was a dry run: nothing was stored.', '本次为试运行，未保存任何内容。')}
        </Notice>
      )}
      {report.waiting > 0 && (
        <Notice tone="bad">
          {t(
            `Not answered yet: ${waiting}. Mend the cause, and read the same files again.`,
            `尚有 ${waiting} 条未处理。请排除原因后重新读入相同文件。`,
          )}
        </Notice>
      )}
      {report.warnings.map((warning) => (
        <Notice tone="warn">{warning}</Notice>
      ))}
      {report.problems.length > 0 && (
        <Table
          rows={report.problems}
          columns={[
            [t('Line', '行号'), (it) => withNote(it.line, it.file, 'id')],
            [t('Application', '申请单编号'), (it) => it.application_number],
            [t('Return code', '返回码'), (it) => it.return_code ?? t('Waits', '待处理')],
            [t('Why', '原因'), (it) => <span lang="en">{it.message}</span>, 'text'],
          ]}
        />
      )}
    </>
  );
}

function Confirmations(): JSX.Element {
  const distributors = (useDistributors().value ?? []).filter(
    ({ distributor_id }) => distributor_id !== 'direct',
  );
  const run = useAction((distributor: string, date: string) =>
    download(withQuery('exchange', { distributor, date }), `${distributor}-${date}.zip`),
  );
  return (
    <Card title={t('Confirmations', '确认文件')}>
      <Form class="inline" onSubmit={({ distributor = '', date = '' }) => run.run(distributor, date)}>
        <Select
          label={t('Distributor', '销售商')}
          name="distributor"
          required
          choices={distributors.map(distributorChoice)}
        />
        <Input label={t('Confirmation day', '确认日')} name="date" type="date" required />
        <button aria-busy={run.busy}>{t('Download', '下载')}</button>
      </Form>
      <Problem error={run.error} />
    </Card>
  );
}
