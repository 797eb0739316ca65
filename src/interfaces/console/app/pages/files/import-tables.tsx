import type { JSX } from 'preact';
import type { ImportReport, Overwrite } from '../../../../../features/imports/schemas.js';
import type { Template } from '../../../../../features/imports/templates.js';
import { figure, NONE } from '../../lib/format.js';
import { t, word, type Vocabulary } from '../../lib/language.js';
import { DIVIDEND_METHODS, HOLDER_TYPES, PRODUCT_TYPES } from '../../lib/words.js';
import { FundLink } from '../../parts/links.js';
import { Notice } from '../../parts/states.js';
import { Table, withNote, type Column } from '../../parts/table.js';
import { headerOf } from './findings.js';

interface Props {
  readonly report: ImportReport;
  readonly template?: Template;
}

const CHOICES: Vocabulary = {
  ...PRODUCT_TYPES,
  ...HOLDER_TYPES,
  ...DIVIDEND_METHODS,
  yes: ['Yes', '是'],
  no: ['No', '否'],
};

function textOf(template: Template | undefined, column: string, value: unknown): string {
  if (value === undefined || value === null) return NONE;
  if (typeof value === 'boolean') return word(CHOICES, value ? 'yes' : 'no');
  const text = ([value].flat() as (string | number)[]).join('; ');
  return template?.columns.find(({ name }) => name === column)?.choices ? word(CHOICES, text) : text;
}

/** The stored values that the file replaces, old beside new. */
export function Overwrites({ report, template }: Props): JSX.Element | null {
  const { overwritten, overwrites, dry_run } = report;
  if (overwritten === 0) return null;
  const [count, listed] = [figure(overwritten), figure(overwrites.length)];
  const has = (name: keyof Overwrite): boolean => overwrites.some((it) => it[name] !== null);
  const subjectOf = ({ subject_id, name }: Overwrite): JSX.Element | string => {
    if (subject_id === null) return NONE;
    return report.kind === 'fees' ? word(HOLDER_TYPES, subject_id) : withNote(name, subject_id, 'id');
  };
  const changeOf = ({ column, old_value, new_value }: Overwrite): JSX.Element => (
    <>
      {textOf(template, column, old_value)} → <strong>{textOf(template, column, new_value)}</strong>
    </>
  );
  return (
    <>
      <Notice tone={dry_run ? 'warn' : 'info'}>
        {dry_run
          ? t(`Stored values that this will replace: ${count}.`, `导入后将覆盖已有数据 ${count} 项，请核对。`)
          : t(`Stored values that were replaced: ${count}.`, `已覆盖原有数据 ${count} 项。`)}{' '}
        {overwrites.length < overwritten && t(`The first ${listed} are listed.`, `下表列出前 ${listed} 项。`)}
      </Notice>
      <Table
        rows={overwrites}
        columns={[
          has('subject_id') && [t('Of', '对象'), subjectOf],
          has('product_id') && [
            t('Fund', '基金'),
            (it) => (it.product_id ? <FundLink id={it.product_id} /> : NONE),
          ],
          has('date') && [t('Date', '日期'), (it) => it.date ?? NONE],
          [t('Column', '项目'), (it) => headerOf(template, it.column)],
          [t('Old → new', '原值 → 新值'), changeOf, 'text'],
        ]}
      />
    </>
  );
}

export function FirstRows({ report, template }: Props): JSX.Element {
  const { preview, kind, rows } = report;
  const names = [...new Set(preview.flatMap((row) => Object.keys(row)))];
  const columnOf = (name: string): Column<(typeof preview)[number]> => [
    name === 'row' ? t('Row', '行号') : headerOf(template, name),
    // A file of funds has their names itself, and they may not exist yet.
    ({ [name]: value }) =>
      name === 'product_id' && kind !== 'products' && typeof value === 'string' ? (
        <FundLink id={value} />
      ) : (
        textOf(template, name, value)
      ),
  ];
  return (
    <>
      <strong>
        {preview.length < rows
          ? t(`The first ${preview.length} rows, as they were read`, `前 ${preview.length} 行的读取结果`)
          : t('The rows, as they were read', '各行的读取结果')}
      </strong>
      <Table rows={preview} columns={names.map(columnOf)} />
    </>
  );
}
