import type { JSX } from 'preact';
import type { NamedFunds } from '../../../../../features/imports/named-funds.js';
import type { Spot } from '../../../../../features/imports/sheet/spot.js';
import type { Template } from '../../../../../features/imports/templates.js';
import { ApiError } from '../../lib/api.js';
import { figure, NONE } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { Card } from '../../parts/layout.js';
import { FundLink } from '../../parts/links.js';
import { Notice, Problem } from '../../parts/states.js';
import { Rows, Table, withNote } from '../../parts/table.js';
import type { FileRun } from './file-run.js';

// What was found in a file: its problems, its warnings and its funds.

type Finding = Spot & { readonly message: string };

/** What the API adds to its refusal of a file. An exchange file's has a `line`, and a sheet's has `fields`. */
interface Refusal {
  readonly fields?: readonly Partial<Finding>[];
  readonly stopped_early?: true;
  readonly needs_encoding?: true;
  readonly interrupted?: true;
  readonly file?: string;
  readonly line?: number;
  readonly part?: string;
  readonly problem?: string;
}

export function headerOf(template: Template | undefined, column: string): string {
  return t(column, template?.columns.find(({ name }) => name === column)?.chinese ?? column);
}

function Findings({ of, template }: { of: readonly Finding[]; template?: Template }): JSX.Element {
  const columnOf = ({ heading, column }: Spot): string =>
    heading ?? (column ? headerOf(template, column) : NONE);
  return (
    <Rows
      rows={of}
      columns={[
        [t('Row', '行号'), (it) => it.row ?? t('Whole file', '整个文件')],
        [t('Column', '列'), columnOf],
        [t('Reason', '原因'), (it) => it.message, 'text'],
      ]}
    />
  );
}

/** Why the file was not previewed or stored. */
export function FileProblem({ run, template }: { run: FileRun; template?: Template }): JSX.Element {
  const refusal: Refusal = run.error instanceof ApiError ? run.error.body : {};
  const { fields = [], file, line, part, problem = '' } = refusal;
  const found: Finding[] =
    line === undefined
      ? fields.filter((each): each is Finding => 'row' in each)
      : [{ row: line, column: null, heading: part ?? null, message: problem }];
  const isListed = found.length > 0 && !refusal.interrupted;
  return (
    <>
      {run.isRenewed && (
        <Notice tone="warn">
          {t(
            'The outcome has changed since the preview, so the file was not stored just now. Look at it again below.',
            '预览之后处理结果有了变化，因此刚才没有写入。请在下方重新核对。',
          )}
        </Notice>
      )}
      {!isListed && <Problem error={run.error} />}
      {isListed && (
        <Card title={t('Problems in the file', '文件中的问题')} lead={file}>
          <Notice tone="bad">
            {t('Nothing was stored.', '未写入任何内容。')}{' '}
            {refusal.stopped_early &&
              t(
                `These are the first ${found.length} that were found, and there may be more.`,
                `以下是最先发现的 ${found.length} 处问题，可能还有更多。`,
              )}
          </Notice>
          <Findings of={found} template={template} />
        </Card>
      )}
      {refusal.needs_encoding && run.options.encoding !== 'gb18030' && (
        <div class="actions">
          <button type="button" onClick={() => run.preview({ encoding: 'gb18030' })}>
            {t('Preview it as a CSV from Chinese Excel', '按中文版 Excel 保存的 CSV 预览')}
          </button>
        </div>
      )}
    </>
  );
}

export function FileWarnings(props: { of: readonly Finding[]; template?: Template }): JSX.Element | null {
  if (props.of.length === 0) return null;
  return (
    <Card
      title={t('Warnings', '提示')}
      lead={t('They do not stop the file.', '以下情况不影响文件处理，请留意核对。')}
    >
      <Findings {...props} />
    </Card>
  );
}

export function FileFunds({ funds }: { funds: NamedFunds }): JSX.Element {
  return (
    <Table
      rows={funds}
      columns={[
        [
          t('Fund', '基金'),
          ({ product_id, name }) =>
            name === null ? (
              withNote(t('No such fund', '基金不存在'), product_id, 'id')
            ) : (
              <FundLink id={product_id} name={name} />
            ),
          'text',
        ],
        [t('Rows', '行数'), (it) => figure(it.rows), 'figure'],
      ]}
    />
  );
}
