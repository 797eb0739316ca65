import type { JSX } from 'preact';
import type { CarryReport } from '../../../../../features/day-end/carry.js';
import { figure } from '../../lib/format.js';
import { t, word } from '../../lib/language.js';
import { ERRORS } from '../../lib/words.js';
import { customerColumn } from '../../parts/links.js';
import { Notice } from '../../parts/states.js';
import { distributorColumn, Table, withNote } from '../../parts/table.js';

interface Props {
  readonly heading: string;
  readonly count: number;
  /** The first of them. */
  readonly listed: CarryReport['funds'][number]['passed_over'];
}

/** The holdings that a run did not reach. */
export function LeftOut({ heading, count, listed }: Props): JSX.Element | null {
  if (count === 0) return null;
  return (
    <>
      <Notice tone="warn">
        {t(`${heading}: ${figure(count)}.`, `${heading}：${figure(count)} 个。`)}{' '}
        {count > listed.length &&
          t(`These are the first ${listed.length}.`, `以下为前 ${listed.length} 个。`)}
      </Notice>
      <Table
        rows={listed}
        columns={[
          customerColumn(),
          distributorColumn(),
          [t('Why', '原因'), (it) => withNote(word(ERRORS, it.error_code), it.message), 'text'],
        ]}
      />
    </>
  );
}
