import { createContext, type ComponentChildren, type JSX } from 'preact';
import { useContext, useEffect } from 'preact/hooks';
import type { Page } from '../../../../../domain/paging.js';
import type { StatementItem } from '../../../../../features/books/schemas.js';
import type { ProductView } from '../../../../../ledger/products.js';
import { figure, instant } from '../../lib/format.js';
import { t, word, type Vocabulary } from '../../lib/language.js';
import { useAction } from '../../lib/requests.js';
import { useSession } from '../../lib/session.js';
import { allPages } from '../../lib/whole-list.js';
import { MOVEMENTS } from '../../lib/words.js';
import { CsvButton } from '../../parts/download.js';
import { fundChoice, Select } from '../../parts/forms.js';
import { Notice, Problem } from '../../parts/states.js';
import { Rows, Table, type Column, type Columns } from '../../parts/table.js';

/** A browser lays all of it out before it prints any. */
const MOST_PRINTED_ROWS = 5000;
export const ROWS_ON_SCREEN = 100;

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

export function FundSelect({ funds, value }: { funds: readonly ProductView[]; value?: string }): JSX.Element {
  return (
    <Select label={t('Fund', '基金')} name="product" value={value} choices={funds.map(fundChoice)} required />
  );
}

export function SourceSelect({ value }: { value?: string }): JSX.Element {
  return (
    <Select
      label={t('Added up from', '数据来源')}
      name="source"
      value={value}
      choices={[
        ['', t('Checked sums', '经校验的汇总表')],
        ['log', t('The log alone (slower)', '直接由事件日志计算（较慢）')],
      ]}
    />
  );
}

const OnPaper = createContext(false);

/** All of a book, and the number of rows in its longest list. */
export interface Whole {
  readonly rows: number;
  readonly content: ComponentChildren;
}

interface Props {
  /** It says whose the book is and for when, since paper does not show the form. */
  readonly title: string;
  readonly path: string;
  readonly fileName: string;
  /** The rows of the longest list in `children`, or else a function that loads the whole book. */
  readonly whole: number | (() => Promise<Whole>);
  readonly children: ComponentChildren;
}

/** The screen shows a long list a page at a time. Paper and the file get all of it. */
export function Book({ title, path, fileName, whole, children }: Props): JSX.Element {
  const { actor_id } = useSession();
  const printing = useAction(
    async () => (typeof whole === 'number' ? { rows: whole, content: children } : whole()),
    [path],
  );
  const isTooLong = (printing.value?.rows ?? 0) > MOST_PRINTED_ROWS;
  const paper = isTooLong ? undefined : printing.value;
  useEffect(() => {
    if (!paper) return undefined;
    addEventListener('afterprint', printing.reset);
    print();
    return () => removeEventListener('afterprint', printing.reset);
  }, [paper]);
  const [limit, now] = [figure(MOST_PRINTED_ROWS), instant(new Date().toISOString())];
  return (
    <div class="book">
      <header class="heading">
        <h2>{title}</h2>
        <div class="actions">
          <button type="button" class="quiet" aria-busy={printing.busy} onClick={() => printing.run()}>
            {t('Print', '打印')}
          </button>
          <CsvButton path={path} name={fileName} />
        </div>
      </header>
      <Problem error={printing.error} />
      {isTooLong && (
        <Notice tone="warn">
          {t(
            `This has more than ${limit} rows, which is the most that can be printed. Ask for less, or download the CSV file, which has them all.`,
            `内容超过 ${limit} 行的打印上限。请缩小查询范围，或下载包含全部内容的 CSV 文件。`,
          )}
        </Notice>
      )}
      {paper && (
        <div class="paper">
          <OnPaper value={true}>{paper.content}</OnPaper>
          <p class="muted">
            {t(`The end. ${actor_id} printed it at ${now}.`, `以上为全部内容。${actor_id} 打印于 ${now}。`)}
          </p>
        </div>
      )}
      <div class="screen">
        <p class="partial">
          {t(
            'This is only the page that was on the screen. To print all of it, use the “Print” button.',
            '此处仅为屏幕上的一页，并非全部内容。如需完整打印，请使用页面上的“打印”按钮。',
          )}
        </p>
        {children}
      </div>
    </div>
  );
}

/** Rows that are at hand. `name` keeps the screen's page in the address. */
export function BookRows<Row>(props: {
  name: string;
  rows: readonly Row[];
  columns: Columns<Row>;
}): JSX.Element {
  return useContext(OnPaper) ? <Rows {...props} /> : <Table {...props} size={ROWS_ON_SCREEN} />;
}

/** It stops once the items are too many to print. */
export function wholePages<Answer extends Page<unknown>>(path: string): Promise<Answer> {
  return allPages(path, MOST_PRINTED_ROWS + 1, { long: true });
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
