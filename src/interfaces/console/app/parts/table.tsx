import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Page } from '../../../../domain/paging.js';
import { DIRECT } from '../../../../domain/units.js';
import { figure } from '../lib/format.js';
import { t } from '../lib/language.js';
import { distributorLabel, distributorName } from '../lib/names.js';
import { useGet } from '../lib/requests.js';
import { useListPage, withQuery } from '../lib/router.js';
import { Empty, Loaded } from './states.js';

const PAGE_SIZE = 20;

export type Column<Row> = readonly [
  heading: string,
  cell: (row: Row) => ComponentChildren,
  kind?: 'figure' | 'text',
];

/** A column that is `false` is left out. */
export type Columns<Row> = readonly (Column<Row> | false)[];

interface TableProps<Row> {
  readonly rows: readonly Row[];
  readonly columns: Columns<Row>;
}

/** A cell's content, with a smaller line under it if there is a note. */
export function withNote(content: ComponentChildren, note: ComponentChildren, kind?: 'id'): JSX.Element {
  return (
    <>
      {content}
      {note && <small class={kind}>{note}</small>}
    </>
  );
}

/** A NAV above its date. */
export function navColumn(): Column<{ readonly nav: string | null; readonly nav_date: string | null }> {
  return [t('NAV', '净值'), (it) => withNote(figure(it.nav), it.nav_date), 'figure'];
}

export function distributorColumn(): Column<{ readonly distributor_id: string }> {
  const cell = (id: string): ComponentChildren => {
    const name = id !== DIRECT && distributorName(id);
    return name ? withNote(<div class="name">{name}</div>, id, 'id') : distributorLabel(id);
  };
  return [t('Distributor', '销售商'), (it) => cell(it.distributor_id)];
}

/** At phone width each row of a wide table becomes a list, labelled from `data-label`. */
export function Rows<Row>({ rows, columns }: TableProps<Row>): JSX.Element {
  const shown = columns.filter((column) => column !== false);
  const frame = useRef<HTMLDivElement>(null);
  // Even a few columns do not fit if their figures are large.
  const [overflows, setOverflows] = useState(false);
  useLayoutEffect(() => {
    const { current } = frame;
    if (!current) return undefined;
    const observer = new ResizeObserver(
      () => current.scrollWidth > current.clientWidth && setOverflows(true),
    );
    for (const element of [current, ...current.children]) observer.observe(element);
    return () => observer.disconnect();
  }, []);
  const isWide = overflows || shown.length > 5 || shown.some(([, , kind]) => kind === 'text');
  return (
    <div ref={frame} class={isWide ? 'rows wide' : 'rows'}>
      <table>
        <thead>
          <tr>
            {shown.map(([heading, , kind]) => (
              <th scope="col" class={kind}>
                {heading || <span class="unseen">{t('Actions', '操作')}</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>
              {shown.map(([heading, cell, kind]) => (
                <td class={kind} data-label={heading}>
                  <div>{cell(row)}</div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Pager({ page, back, on }: { page: number; back?: () => void; on?: () => void }): JSX.Element | null {
  if (!back && !on) return null;
  // Not `disabled`, which would take the keyboard's focus away.
  return (
    <div class="pager">
      <button type="button" class="quiet" aria-disabled={!back} onClick={back}>
        {t('Previous', '上一页')}
      </button>
      <span>{t(`Page ${page}`, `第 ${page} 页`)}</span>
      <button type="button" class="quiet" aria-disabled={!on} onClick={on}>
        {t('Next', '下一页')}
      </button>
    </div>
  );
}

/**
 * Rows that are at hand, a page at a time. Without any it shows only what `empty` says. With a `name`, its page is
 * kept in the address. That suits rows which the address brings back.
 */
export function Table<Row>(
  props: TableProps<Row> & { empty?: string; name?: string; size?: number },
): JSX.Element {
  const { rows, columns, empty, name, size = PAGE_SIZE } = props;
  const [own, inAddress] = [useState<string>(), useListPage(name ?? '')];
  const [wanted, turnTo] = name ? inAddress : own;
  const setPage = (page: number): void => turnTo(page > 1 ? String(page) : '');
  const last = Math.max(1, Math.ceil(rows.length / size));
  const page = Math.min(Math.max(1, parseInt(wanted ?? '') || 1), last);
  if (rows.length === 0) return <>{empty && <Empty>{empty}</Empty>}</>;
  return (
    <>
      <Rows rows={rows.slice((page - 1) * size, page * size)} columns={columns} />
      <Pager
        page={page}
        back={page > 1 ? () => setPage(page - 1) : undefined}
        on={page < last ? () => setPage(page + 1) : undefined}
      />
    </>
  );
}

interface ListProps {
  /** One of the API's lists. */
  readonly path: string;
  readonly empty: ComponentChildren;
  /** The page that is shown loads again whenever this changes. */
  readonly version?: unknown;
  readonly size?: number;
  /** Its time grows with the ledger. */
  readonly long?: boolean;
}

/** One page of a list at a time, however long the list is. The address keeps the cursors that lead to that page. */
export function Paged<Item>(
  props: ListProps & { children: (items: Item[], page: Page<Item>) => ComponentChildren },
): JSX.Element {
  const { path, version, long, size = PAGE_SIZE } = props;
  const [trail, setTrail] = useListPage(path.replace(/\?.*/, '').replace(/.*\//, ''));
  const cursors = trail ? trail.split('.') : [];
  const page = useGet<Page<Item>>(withQuery(path, { limit: size, cursor: cursors.at(-1) }), { long });
  const shownVersion = useRef(version);
  useEffect(() => {
    if (shownVersion.current !== version) page.reload();
    shownVersion.current = version;
  }, [version]);
  const next = page.value?.next;
  return (
    <>
      <Loaded from={page}>
        {(it) => (it.items.length > 0 ? props.children(it.items, it) : <Empty>{props.empty}</Empty>)}
      </Loaded>
      <Pager
        page={cursors.length + 1}
        back={cursors.length > 0 ? () => setTrail(cursors.slice(0, -1).join('.')) : undefined}
        on={next ? () => setTrail([...cursors, next].join('.')) : undefined}
      />
    </>
  );
}

export function PagedTable<Row>({ columns, ...list }: ListProps & { columns: Columns<Row> }): JSX.Element {
  return <Paged<Row> {...list}>{(rows) => <Rows rows={rows} columns={columns} />}</Paged>;
}
