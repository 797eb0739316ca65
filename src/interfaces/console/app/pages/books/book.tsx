import type { ComponentChildren, JSX } from 'preact';
import type { StatementItem } from '../../../../../features/books/schemas.js';
import { figure } from '../../lib/format.js';
import { t, word, type Vocabulary } from '../../lib/language.js';
import { MOVEMENTS } from '../../lib/words.js';
import { Card } from '../../parts/layout.js';
import { Notice } from '../../parts/states.js';
import { CsvButton, type Column } from '../../parts/table.js';

const KINDS: Vocabulary = {
  ...MOVEMENTS,
  subscribe: ['Subscription', '申购'],
  redeem: ['Redemption', '赎回'],
  convert_in: ['Conversion in', '转换转入'],
  convert_out: ['Conversion out', '转换转出'],
  forced_redeem: ['Forced redemption', '强制赎回'],
  opening: ['Opening lot', '期初份额'],
  income: ['Income', '货币基金收益'],
};

export function kindColumn(): Column<Pick<StatementItem, 'kind'>> {
  return [t('Kind', '业务类型'), (it) => word(KINDS, it.kind)];
}

export function figureColumn<Field extends string>(
  heading: string,
  field: Field,
): Column<Record<Field, string | null>> {
  return [heading, (it) => figure(it[field]), 'figure'];
}

/** A book's first card. Its title says whose it is and for when, since paper does not show the form. */
export function Book(props: {
  title: string;
  path: string;
  fileName: string;
  children: ComponentChildren;
}): JSX.Element {
  const actions = (
    <>
      <button type="button" class="quiet" onClick={() => print()}>
        {t('Print', '打印')}
      </button>
      <CsvButton path={props.path} name={props.fileName} />
    </>
  );
  return (
    <Card title={props.title} actions={actions}>
      {props.children}
    </Card>
  );
}

/** Says so, on paper too, when a list is not all there. */
export function Shortened({ shown, of }: { shown: number; of: number }): JSX.Element | null {
  if (shown >= of) return null;
  return (
    <Notice tone="info">
      {t(
        `These are the first ${figure(shown)} rows of ${figure(of)}. The CSV file has them all.`,
        `共 ${figure(of)} 行，此处仅列出前 ${figure(shown)} 行。完整内容见 CSV 文件。`,
      )}
    </Notice>
  );
}

export function PendingNotice({ count }: { count: number }): JSX.Element | null {
  if (count === 0) return null;
  return (
    <Notice tone="warn">
      {t(
        `Pending orders, which these figures leave out: ${figure(count)}.`,
        `另有 ${figure(count)} 笔申请待确认，未计入以下数字。`,
      )}
    </Notice>
  );
}
