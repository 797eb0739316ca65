import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { ApiError } from '../../lib/api.js';
import { useDistributors } from '../../lib/catalog.js';
import { t } from '../../lib/language.js';
import { distributorChoice, Select, TextArea } from '../../parts/forms.js';

// What the pages that send a file have in common.

interface FieldProps {
  readonly value: string | undefined;
  readonly onChange: (value: string) => void;
}

export function EncodingField(props: FieldProps): JSX.Element {
  return (
    <Select
      label={t('Encoding', '编码')}
      {...props}
      choices={[
        ['', t('Detect', '自动识别')],
        ['utf-8', 'UTF-8'],
        ['gb18030', 'GB18030'],
        ['utf-16le', 'UTF-16'],
        ['big5', 'Big5'],
        ['windows-1252', 'Windows-1252'],
      ]}
    />
  );
}

export function ColumnsField(props: FieldProps): JSX.Element {
  return (
    <TextArea
      label={t('Own headers', '自定义表头')}
      hint={t(
        'One on each line, such as qty=Units held. To pass over a column, write ignore=Status.',
        '每行一个，如 qty=持有单位。要忽略某列，请写 ignore=状态。',
      )}
      {...props}
    />
  );
}

export function DistributorField(props: FieldProps): JSX.Element {
  const distributors = useDistributors().value ?? [];
  return (
    <Select
      label={t('Distributor', '销售商')}
      {...props}
      choices={[['', t('As in the file, or direct', '按文件或直销')], ...distributors.map(distributorChoice)]}
    />
  );
}

/** `error` is what became of sending the file. */
export function FileField(props: {
  /** Of a sheet. Any other file has a `hint`, and the endings to `accept`. */
  columns?: string;
  hint?: string;
  accept?: string;
  error: Error | undefined;
  onChange: (file: File | undefined) => void;
}): JSX.Element {
  const { columns, hint, accept = '.csv,.tsv,.txt,.xlsx,.xls,.json,.jsonl', error, onChange } = props;
  const chooser = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    // Choosing the file that is still chosen would fire no `change`.
    if (error instanceof ApiError && error.body.error_code === 'FILE_CHANGED' && chooser.current)
      chooser.current.value = '';
  }, [error]);
  return (
    <label class="drop">
      {t('File', '文件')}
      <input
        ref={chooser}
        type="file"
        required
        accept={accept}
        onChange={(event) => onChange(event.currentTarget.files?.[0])}
      />
      <small>
        {hint ?? t('Columns:', '所需列：')} <span class="id">{columns}</span>
      </small>
    </label>
  );
}
