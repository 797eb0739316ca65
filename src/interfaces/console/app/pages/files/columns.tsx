import type { JSX } from 'preact';
import type { Template } from '../../../../../features/imports/templates.js';
import { t, word, type Vocabulary } from '../../lib/language.js';
import { type Loading } from '../../lib/requests.js';
import { DownloadButton } from '../../parts/download.js';
import { Badge, Card } from '../../parts/layout.js';
import { Loaded } from '../../parts/states.js';
import { Rows, withNote } from '../../parts/table.js';

type Column = Template['columns'][number];

const NEEDS: Vocabulary<Column['need']> = {
  required: ['Required', '必填'],
  conditional: ['See the note', '见说明'],
  optional: ['Optional', '选填'],
};

/** A kind of file's columns, and its template. `title` names the template's file. */
export function ColumnGuide({ of, title }: { of: Loading<Template>; title: string }): JSX.Element {
  const kind = of.value?.kind;
  return (
    <Card
      title={t('Columns', '文件格式')}
      lead={of.value?.about}
      actions={
        <DownloadButton
          path={kind && `templates/${kind}/csv`}
          fileName={t(`${kind}.csv`, `${title}模板.csv`)}
          label={t('Download the template', '下载模板')}
        />
      }
    >
      <Loaded from={of}>
        {({ columns }) => {
          const optional = columns.filter(({ need }) => need === 'optional');
          return (
            <>
              <ColumnRows columns={columns.filter(({ need }) => need !== 'optional')} />
              {optional.length > 0 && (
                <details>
                  <summary>
                    {t(`Optional columns (${optional.length})`, `选填的列（${optional.length}）`)}
                  </summary>
                  <ColumnRows columns={optional} />
                </details>
              )}
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}

function ColumnRows({ columns }: { columns: readonly Column[] }): JSX.Element {
  return (
    <Rows
      rows={columns}
      columns={[
        [t('Header', '表头'), (it) => withNote(t(it.name, it.chinese), t(it.chinese, it.name))],
        [
          t('Needed', '是否必填'),
          (it) => <Badge tone={it.need === 'required' ? 'info' : undefined}>{word(NEEDS, it.need)}</Badge>,
        ],
        [t('Takes', '填写要求'), (it) => withNote(it.takes, it.note), 'text'],
      ]}
    />
  );
}
