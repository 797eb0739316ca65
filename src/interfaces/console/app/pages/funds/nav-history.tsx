import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { DatedNav } from '../../../../../domain/catalog/events.js';
import { addDays } from '../../../../../domain/dates.js';
import type { ActionView } from '../../../../../ledger/actions.js';
import type { ProductView } from '../../../../../ledger/products.js';
import { figure } from '../../lib/format.js';
import { t, word } from '../../lib/language.js';
import { useLoad } from '../../lib/requests.js';
import { setQuery, usePlace, withQuery } from '../../lib/router.js';
import { wholeList } from '../../lib/whole-list.js';
import { MOVEMENTS } from '../../lib/words.js';
import { Switch, type Choice } from '../../parts/forms.js';
import { Card } from '../../parts/layout.js';
import { Empty, Loaded } from '../../parts/states.js';
import { Table } from '../../parts/table.js';
import { perShare } from './actions.js';
import type { NavChart, NavPoint } from './nav-chart.js';

/** About a month of trading days. */
const PAGE_STEP = 20;

export function NavHistory({ fund: { product_id, nav_date } }: { fund: ProductView }): JSX.Element {
  const { query } = usePlace();
  const spans: Choice[] = [
    ['30', t('1M', '近1月')],
    ['91', t('3M', '近3月')],
    ['365', t('1Y', '近1年')],
    ['1096', t('3Y', '近3年')],
    ['all', t('All', '全部')],
  ];
  const views: Choice[] = [
    ['chart', t('Chart', '走势图')],
    ['table', t('Table', '表格')],
  ];
  const span = spans.find(([value]) => value === query.span)?.[0] ?? '365';
  const view = query.view === 'table' ? 'table' : 'chart';
  const from = nav_date && span !== 'all' ? addDays(nav_date, -Number(span)) : undefined;
  const points = useLoad(`${product_id} ${from}`, (signal) => pointsOf(product_id, from, signal));
  return (
    <Card
      title={t('NAV', '单位净值')}
      actions={
        nav_date && (
          <>
            <Switch
              label={t('Period', '区间')}
              choices={spans}
              value={span}
              onChange={(span) => setQuery({ span, view })}
            />
            <Switch
              label={t('View', '显示方式')}
              choices={views}
              value={view}
              onChange={(view) => setQuery({ span, view })}
            />
          </>
        )
      }
    >
      <Loaded from={points}>
        {(all) => {
          if (all.length === 0) return <Empty>{t('No NAV has been imported yet.', '尚未导入净值。')}</Empty>;
          return view === 'table' ? <NavTable points={all} /> : <Chart key={span} points={all} />;
        }}
      </Loaded>
    </Card>
  );
}

/** Oldest first. */
async function pointsOf(
  productId: string,
  from: string | undefined,
  signal: AbortSignal,
): Promise<NavPoint[]> {
  const [navs, actions] = await Promise.all([
    wholeList<DatedNav>(withQuery(`products/${productId}/navs`, { from }), signal),
    wholeList<ActionView>(withQuery(`products/${productId}/actions`, { from }), signal),
  ]);
  const byDate = new Map(actions.map((action) => [action.ex_date, action]));
  return navs.reverse().map((nav) => ({ ...nav, action: byDate.get(nav.nav_date) }));
}

function actionOf({ action }: Partial<NavPoint>): string | undefined {
  return action && `${word(MOVEMENTS, action.kind)} · ${perShare(action)}`;
}

function NavTable({ points }: { points: readonly NavPoint[] }): JSX.Element {
  return (
    <Table
      name="navs"
      rows={points.toReversed()}
      columns={[
        [t('Date', '日期'), (it) => it.nav_date],
        points.some(({ action }) => action) && [t('Dividend or split', '分红或折算'), actionOf],
        [t('NAV', '净值'), (it) => figure(it.nav), 'figure'],
      ]}
    />
  );
}

/** The chosen day's figures stand above the chart as text, so they are the ledger's own and can be read aloud. */
function Chart({ points }: { points: readonly NavPoint[] }): JSX.Element {
  const last = points.length - 1;
  const [chosen, setChosen] = useState(last);
  const canvas = useRef<HTMLCanvasElement>(null);
  const library = useLoad('chart', () => import('./nav-chart.js'));
  const [chart, setChart] = useState<NavChart>();
  useEffect(() => {
    const drawn = canvas.current && library.value?.drawNavChart(canvas.current, points, setChosen);
    setChart(drawn ?? undefined);
    return drawn?.destroy;
  }, [library.value, points]);
  useEffect(() => chart?.highlight(chosen), [chart, chosen]);

  function step(event: KeyboardEvent): void {
    const moves = {
      ArrowLeft: -1,
      ArrowDown: -1,
      ArrowRight: 1,
      ArrowUp: 1,
      PageDown: -PAGE_STEP,
      PageUp: PAGE_STEP,
      Home: -last,
      End: last,
    };
    const move = moves[event.key as keyof typeof moves] as number | undefined;
    if (move === undefined) return;
    event.preventDefault();
    setChosen((index) => Math.max(0, Math.min(last, index + move)));
  }

  const point = points[chosen];
  const action = point && actionOf(point);
  const kinds = new Set(points.flatMap((each) => each.action?.kind ?? []));
  return (
    <>
      <p class="headline">
        <small>{point?.nav_date}</small>
        <strong>{figure(point?.nav)}</strong> {action}
      </p>
      <Loaded from={library}>
        {() => (
          <div
            class="chart"
            role="slider"
            tabIndex={0}
            aria-label={t('NAV by date', '历史净值')}
            aria-valuemin={0}
            aria-valuemax={last}
            aria-valuenow={chosen}
            aria-valuetext={[point?.nav_date, point?.nav, action].filter(Boolean).join(', ')}
            onKeyDown={step}
          >
            <canvas ref={canvas} aria-hidden="true" />
          </div>
        )}
      </Loaded>
      {kinds.size > 0 && (
        <p class="legend">
          {[...kinds].map((kind) => (
            <span class={kind}>{word(MOVEMENTS, kind)}</span>
          ))}
        </p>
      )}
    </>
  );
}
