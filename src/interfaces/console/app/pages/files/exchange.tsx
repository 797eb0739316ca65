import type { JSX } from 'preact';
import { DIRECT } from '../../../../../domain/units.js';
import type { ReadReport } from '../../../../../features/exchange/schemas.js';
import { useDistributors } from '../../lib/catalog.js';
import { figure } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { href, setQuery, usePlace, withQuery } from '../../lib/router.js';
import { DownloadButton } from '../../parts/download.js';
import { distributorChoice, Form, Input, Select } from '../../parts/forms.js';
import { Card, Page } from '../../parts/layout.js';
import { Empty, Loaded, Notice } from '../../parts/states.js';
import { distributorColumn, Table, withNote } from '../../parts/table.js';
import { FileButtons, FileFields } from './file-fields.js';
import { useFileRun } from './file-run.js';
import { FileFunds, FileProblem, FileWarnings } from './findings.js';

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
  const run = useFileRun<ReadReport>('exchange', { isUnfinished: ({ waiting }) => waiting > 0 });
  const warnings = run.report?.warnings ?? [];
  return (
    <>
      <Card title={t('Applications', '申请文件')}>
        <Form class="file-fields" onSubmit={run.store}>
          <FileFields
            run={run}
            accept=".txt,.zip"
            hint={t(
              "A file 01 of accounts or 03 of trades, as the distributor sent it, or a zip of the day's files.",
              '销售商发来的 01（账户申请）或 03（交易申请）原始文件，或当日文件的 zip 压缩包。',
            )}
          />
          <FileButtons run={run} label={t('Read', '读入')} />
        </Form>
        {run.report && <Outcome report={run.report} />}
      </Card>
      <FileProblem run={run} />
      <FileWarnings of={warnings.map((message) => ({ row: null, column: null, heading: null, message }))} />
    </>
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
          {t('This is a preview: nothing is stored yet.', '以上为预览，尚未写入。')}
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
      <Table
        rows={report.files}
        columns={[
          [t('File', '文件'), (it) => it.name, 'text'],
          distributorColumn(),
          [t('Sent on', '发送日期'), (it) => it.date],
          [t('Records', '记录数'), (it) => figure(it.records), 'figure'],
        ]}
      />
      <FileFunds funds={report.funds} />
      {report.problems.length > 0 && (
        <Table
          rows={report.problems}
          columns={[
            [t('Line', '行号'), (it) => withNote(it.line, it.file, 'id')],
            [t('Application', '申请单编号'), (it) => it.application_number],
            [t('Return code', '返回码'), (it) => it.return_code ?? t('Waits', '待处理')],
            [t('Reason', '原因'), (it) => it.message, 'text'],
          ]}
        />
      )}
    </>
  );
}

function Confirmations(): JSX.Element {
  const { query } = usePlace();
  const { date = '' } = query;
  const ask = (change: object): void => setQuery({ ...query, ...change }, { replace: true });
  return (
    <Card title={t('Confirmations', '确认文件')}>
      <Loaded from={useDistributors()}>
        {(all) => {
          const choices = all
            .filter(({ distributor_id }) => distributor_id !== DIRECT)
            .map(distributorChoice);
          const distributor = query.distributor ?? choices[0]?.[0];
          if (distributor === undefined) return <NoDistributors />;
          return (
            <div class="inline">
              <Select
                label={t('Distributor', '销售商')}
                choices={choices}
                value={distributor}
                onChange={(chosen) => ask({ distributor: chosen })}
              />
              <Input
                label={t('Confirmation day', '确认日')}
                type="date"
                value={date}
                onChange={(chosen) => ask({ date: chosen })}
              />
              <ConfirmationsButton distributor={distributor} date={date} />
            </div>
          );
        }}
      </Loaded>
    </Card>
  );
}

function NoDistributors(): JSX.Element {
  return (
    <Empty>
      {t('There is no distributor yet.', '还没有销售商。')}{' '}
      <a href={href('imports', { kind: 'distributors' })}>{t('Import the distributors', '导入销售商')}</a>
    </Empty>
  );
}

/** Saves a distributor's files of a confirmation day as a zip. */
export function ConfirmationsButton({
  distributor,
  date,
  label,
}: {
  distributor: string;
  date: string;
  /** For one of several on a page, which is drawn quietly. */
  label?: string;
}): JSX.Element {
  return (
    <DownloadButton
      path={date ? withQuery('exchange', { distributor, date }) : undefined}
      fileName={`${distributor}-${date}.zip`}
      label={label ?? t('Download', '下载')}
      primary={label === undefined}
    />
  );
}
