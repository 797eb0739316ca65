import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { DatedNav } from '../../../../../domain/catalog/events.js';
import { addDays } from '../../../../../domain/dates.js';
import type { ProductView } from '../../../../../ledger/products.js';
import type { Page } from '../../../../../domain/paging.js';
import { t } from '../../lib/language.js';
import { useGet } from '../../lib/requests.js';
import { Switch, type Choice } from '../../parts/forms.js';
import { Card } from '../../parts/layout.js';
import { Empty, Loaded } from '../../parts/states.js';

const WIDTH = 1000;
const HEIGHT = 100;

export function NavHistory({ fund: { product_id, nav_date } }: { fund: ProductView }): JSX.Element {
  const [span, setSpan] = useState('365');
  const path = nav_date
    ? `products/${product_id}/navs?limit=1000&from=${addDays(nav_date, -Number(span))}`
    : undefined;
  const navs = useGet<Page<DatedNav>>(path);
  const spans: Choice[] = [
    ['30', t('1M', '近1月')],
    ['91', t('3M', '近3月')],
    ['365', t('1Y', '近1年')],
    ['1096', t('3Y', '近3年')],
  ];
  const none = <Empty>{t('No NAV has been imported yet.', '尚未导入净值。')}</Empty>;
  return (
    <Card
      title={t('NAV', '单位净值')}
      actions={path && <Switch label={t('Period', '区间')} choices={spans} value={span} onChange={setSpan} />}
    >
      {path ? (
        <Loaded from={navs}>
          {({ items }) => (items.length > 0 ? <Chart key={span} navs={items.toReversed()} /> : none)}
        </Loaded>
      ) : (
        none
      )}
    </Card>
  );
}

/** Numbers only place the points. Every figure that is shown is the ledger's own text. */
function Chart({ navs }: { navs: DatedNav[] }): JSX.Element {
  const last = navs.length - 1;
  const [chosen, setChosen] = useState(last);
  const choose = (index: number): void => setChosen(Math.max(0, Math.min(last, Math.round(index))));
  const sorted = navs.map(({ nav }) => nav).sort((a, b) => Number(a) - Number(b));
  const [low, high] = [Number(sorted[0]), Number(sorted[last])];
  const x = (index: number): number => (last === 0 ? WIDTH / 2 : (index / last) * WIDTH);
  const y = (index: number): number =>
    HEIGHT * (high === low ? 0.5 : (high - Number(navs[index]?.nav)) / (high - low));
  const line = navs.map((_nav, index) => `${x(index).toFixed(1)},${y(index).toFixed(2)}`).join(' ');
  const { nav, nav_date } = navs[chosen] ?? {};
  return (
    <>
      <p class="headline">
        <small>{nav_date}</small>
        <strong>{nav}</strong>
      </p>
      <div class="chart">
        <div class="levels">
          <span>{sorted[last]}</span>
          <span>{sorted[0]}</span>
        </div>
        <div
          role="slider"
          tabIndex={0}
          aria-label={t('NAV by date', '历史净值')}
          aria-valuemin={0}
          aria-valuemax={last}
          aria-valuenow={chosen}
          aria-valuetext={`${nav_date}: ${nav}`}
          onKeyDown={({ key }) => choose(chosen + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0))}
          onPointerLeave={() => choose(last)}
          onPointerMove={({ clientX, currentTarget }) => {
            const { left, width } = currentTarget.getBoundingClientRect();
            choose(((clientX - left) / width) * last);
          }}
        >
          <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="none" aria-hidden="true">
            <path
              class="grid"
              d={`M0 0H${WIDTH}M0 ${HEIGHT / 2}H${WIDTH}M0 ${HEIGHT}H${WIDTH}M${x(chosen)} 0V${HEIGHT}`}
            />
            <polygon points={`${x(0)},${HEIGHT} ${line} ${x(last)},${HEIGHT}`} />
            <polyline points={line} />
            <path class="dot" d={`M${x(chosen)} ${y(chosen)}h0`} />
          </svg>
        </div>
        <div class="dates">
          <span>{navs[0]?.nav_date}</span>
          <span>{navs[last]?.nav_date}</span>
        </div>
      </div>
    </>
  );
}
