import type { JSX } from 'preact';
import type { ImportKind, ImportReport } from '../../../../../features/imports/schemas.js';
import type { Template } from '../../../../../features/imports/templates.js';
import type { Setup } from '../../../../../features/setup/schemas.js';
import { t, word } from '../../lib/language.js';
import { useGet } from '../../lib/requests.js';
import { setQuery, usePlace } from '../../lib/router.js';
import { Checkbox, choicesOf, Form, Input, Select } from '../../parts/forms.js';
import { Page } from '../../parts/layout.js';
import { NextStep } from '../setup.js';
import { ColumnGuide } from './columns.js';
import {
  boundTo,
  ColumnsField,
  DistributorField,
  EncodingField,
  FileFields,
  FundField,
} from './file-fields.js';
import { useFileRun, type FileRun } from './file-run.js';
import { FileProblem } from './findings.js';
import { ImportOutcome } from './import-outcome.js';
import { FILE_KINDS, FORCES } from './kinds.js';

const OF_A_FUND: readonly ImportKind[] = ['navs', 'dividends', 'splits', 'income'];
const OF_HOLDINGS: readonly ImportKind[] = ['lots', 'holdings', 'adjustments', 'freezes', 'dividend-methods'];
const CORRECTABLE: readonly ImportKind[] = ['navs', 'income'];

/** Only what has just been previewed can be stored. */
export function ImportPage(): JSX.Element {
  const { kind: asked = '' } = usePlace().query;
  const kind = (Object.hasOwn(FILE_KINDS, asked) ? asked : 'navs') as ImportKind;
  const linked = OF_A_FUND.includes(kind) ? ['product'] : OF_HOLDINGS.includes(kind) ? ['distributor'] : [];
  const template = useGet<Template>(`templates/${kind}`);
  const setup = useGet<Setup>('setup');
  const run = useFileRun<ImportReport>(`import/${kind}`, { linked, onStored: setup.reload });
  return (
    <Page
      title={t('Imports', '数据导入')}
      lead={t(
        'Choose a file, preview it, and then import it. One bad row stores nothing.',
        '选择文件，预览核对后再导入。任何一行有误，整个文件都不会写入。',
      )}
    >
      <NextStep setup={setup.busy ? undefined : setup.value} kind={kind} />
      <Form class="card" onSubmit={() => run.preview()}>
        <div class="inline">
          <Select
            label={t('The file holds', '文件内容')}
            choices={choicesOf(FILE_KINDS)}
            value={kind}
            onChange={(chosen) => run.isStoring || setQuery({ kind: chosen })}
          />
        </div>
        <FileFields
          run={run}
          hint={t('CSV or Excel, with English or Chinese headers.', 'CSV 或 Excel 文件，中英文表头均可。')}
        >
          <div class="inline">
            {linked.includes('product') && <FundField run={run} />}
            {linked.includes('distributor') && <DistributorField run={run} />}
            {kind === 'holdings' && (
              <Input
                label={t('Held since, if a row has no date', '持有起始日（未注明确认日时）')}
                type="date"
                {...boundTo(run, 'held_since')}
              />
            )}
            <EncodingField run={run} />
          </div>
          <ColumnsField run={run} />
          {kind in FORCES && <Consents kind={kind} run={run} />}
        </FileFields>
        <div class="actions">
          <button aria-busy={run.isPreviewing}>{t('Preview', '预览')}</button>
        </div>
      </Form>
      <FileProblem run={run} template={template.value} />
      {run.report && <ImportOutcome report={run.report} run={run} template={template.value} />}
      <ColumnGuide of={template} title={word(FILE_KINDS, kind)} />
    </Page>
  );
}

function Consents({ kind, run }: { kind: ImportKind; run: FileRun }): JSX.Element {
  const consent = (name: string, label: string): JSX.Element => (
    <Checkbox
      label={label}
      checked={run.options[name] === 'true'}
      onChange={(checked) => run.edit({ [name]: checked ? 'true' : undefined })}
    />
  );
  return (
    <div class="options">
      {kind === 'calendar' && consent('trading_days', t('The file lists trading days', '文件列出的是交易日'))}
      {CORRECTABLE.includes(kind) && consent('correct', t('Correct what is recorded', '更正已有记录'))}
      {consent('force', t('Accept it anyway', '仍然导入'))}
      <small>{word(FORCES, kind)}</small>
    </div>
  );
}
