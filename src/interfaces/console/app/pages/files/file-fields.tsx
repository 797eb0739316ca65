import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useDistributors, useFunds } from '../../lib/catalog.js';
import { t } from '../../lib/language.js';
import { codeOf } from '../../lib/refusals.js';
import {
  distributorChoice,
  fundChoice,
  Select,
  TextArea,
  type Choice,
  type FieldProps,
} from '../../parts/forms.js';
import { Notice } from '../../parts/states.js';
import type { FileRun } from './file-run.js';

// What the pages that send a file have in common.

interface Props {
  readonly run: FileRun;
}

export function boundTo(
  { options, edit }: FileRun,
  name: string,
): Pick<FieldProps, 'name' | 'value' | 'onChange'> {
  return { name, value: options[name] ?? '', onChange: (value) => edit({ [name]: value }) };
}

export function EncodingField({ run }: Props): JSX.Element {
  return (
    <Select
      label={t('Saved as', '文件编码')}
      {...boundTo(run, 'encoding')}
      choices={[
        ['', t('Find out from the file', '自动识别')],
        ['gb18030', t('CSV from Chinese Excel or WPS (GB18030)', '中文版 Excel、WPS 保存的 CSV（GBK）')],
        ['utf-8', 'CSV UTF-8'],
        ['utf-16le', t('Unicode text (UTF-16)', 'Unicode 文本（UTF-16）')],
        ['big5', t('CSV from Taiwan or Hong Kong (Big5)', '繁体中文版 Excel 保存的 CSV（Big5）')],
        [
          'windows-1252',
          t('CSV from English Excel (Windows-1252)', '英文版 Excel 保存的 CSV（Windows-1252）'),
        ],
      ]}
    />
  );
}

export function ColumnsField({ run }: Props): JSX.Element {
  return (
    <TextArea
      label={t('Own headers', '自定义表头')}
      hint={t(
        'Only if a header is not recognised. One on each line, such as qty=Units held. To pass over a column, write ignore=Status.',
        '仅在表头无法识别时填写。每行一个，如 qty=持有单位；要忽略某列，请写 ignore=状态。',
      )}
      {...boundTo(run, 'column')}
    />
  );
}

export function FundField({ run }: Props): JSX.Element {
  const funds = (useFunds().value ?? []).map(fundChoice);
  const choices: Choice[] = [['', t('As in the file', '按文件中的基金代码')], ...funds];
  return <Select label={t('Fund', '基金')} {...boundTo(run, 'product')} choices={choices} />;
}

export function DistributorField({ run }: Props): JSX.Element {
  const distributors = (useDistributors().value ?? []).map(distributorChoice);
  const choices: Choice[] = [['', t('As in the file, or direct', '按文件，未注明的为直销')], ...distributors];
  return <Select label={t('Distributor', '销售商')} {...boundTo(run, 'distributor')} choices={choices} />;
}

/** The file, and then its options. None can change while the file is being stored. */
export function FileFields(
  props: Props & { hint: string; accept?: string; children?: ComponentChildren },
): JSX.Element {
  const { run, hint, accept = '.csv,.tsv,.txt,.xlsx,.xls,.json,.jsonl', children } = props;
  const chooser = useRef<HTMLInputElement>(null);
  const isGone = !run.file || codeOf(run.error) === 'FILE_CHANGED';
  useLayoutEffect(() => {
    // Choosing the file that is still chosen would fire no `change`.
    if (isGone && chooser.current) chooser.current.value = '';
  }, [isGone]);
  const answer = run.error ?? run.report;
  useLayoutEffect(() => {
    // The form may fill the window, and its answer comes below it.
    if (answer) chooser.current?.form?.nextElementSibling?.scrollIntoView({ block: 'nearest' });
  }, [answer]);
  return (
    <fieldset class="file-fields" disabled={run.isStoring}>
      <label class="drop">
        {t('File', '文件')}
        <input
          ref={chooser}
          type="file"
          required
          accept={accept}
          onChange={(event) => run.choose(event.currentTarget.files?.[0])}
        />
        <small>{hint}</small>
      </label>
      {run.lostOptions && (
        <Notice tone="info">
          {t(
            'The options below were for the last file, and have been cleared.',
            '下方的选项是为上一个文件设置的，现已清空。',
          )}
        </Notice>
      )}
      {children}
    </fieldset>
  );
}

/** For a file that can be sent with or without a preview. `label` is that of the form's own button. */
export function FileButtons({ run, label }: Props & { label: string }): JSX.Element {
  return (
    <div class="actions">
      <button
        type="button"
        class="quiet"
        disabled={!run.file}
        aria-busy={run.isPreviewing}
        onClick={() => run.preview()}
      >
        {t('Preview', '预览')}
      </button>
      <button aria-busy={run.isStoring}>{label}</button>
    </div>
  );
}
