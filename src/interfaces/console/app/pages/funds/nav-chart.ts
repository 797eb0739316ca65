import { Chart, LinearScale, LineController, LineElement, PointElement } from 'chart.js';
import type { DatedNav } from '../../../../../domain/catalog/events.js';
import type { ActionView } from '../../../../../ledger/actions.js';

Chart.register(LinearScale, LineController, LineElement, PointElement);

const DAY_MS = 86_400_000;

/** The width that a date under the chart needs. */
const LABEL_PIXELS = 130;

/** As the legend in the page shows them. */
const MARKS = {
  dividend: { shape: 'triangle', colour: 'warn' },
  split: { shape: 'rectRot', colour: 'good' },
} as const;

export interface NavPoint extends DatedNav {
  /** What went ex on that day. */
  readonly action?: ActionView | undefined;
}

export interface NavChart {
  readonly highlight: (index: number) => void;
  readonly destroy: () => void;
}

/** Numbers only place the points. `onChoose` gets the one nearest to the pointer or the finger, by date. */
export function drawNavChart(
  canvas: HTMLCanvasElement,
  points: readonly NavPoint[],
  onChoose: (index: number) => void,
): NavChart {
  const data = points.map(({ nav_date, nav }) => ({ x: Date.parse(nav_date) / DAY_MS, y: Number(nav) }));
  const [first = 0, last = 0] = [data[0]?.x, data.at(-1)?.x];
  const marks = points.map(({ action }) => action && MARKS[action.kind]);
  let colours = coloursOf(canvas);
  const colourAt = ({ dataIndex }: { dataIndex: number }): string =>
    colours[marks[dataIndex]?.colour ?? 'info'];
  const axis = { type: 'linear', border: { display: false } } as const;
  const chart = new Chart(canvas, {
    type: 'line',
    data: {
      datasets: [
        {
          data,
          clip: false,
          borderWidth: 2,
          borderJoinStyle: 'round',
          borderColor: () => colours.info,
          pointStyle: marks.map((mark) => mark?.shape ?? 'circle'),
          pointRadius: marks.map((mark) => (mark ? 7 : 0)),
          pointHoverRadius: marks.map((mark) => (mark ? 10 : 5)),
          pointBorderColor: colourAt,
          pointBackgroundColor: colourAt,
          pointHoverBorderColor: colourAt,
          pointHoverBackgroundColor: colourAt,
        },
      ],
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      parsing: false,
      layout: { padding: 10 },
      events: ['mousemove', 'click', 'touchstart', 'touchmove'],
      interaction: { mode: 'nearest', axis: 'x', intersect: false, includeInvisible: true },
      onHover: (_event, [nearest]) => nearest && onChoose(nearest.index),
      scales: {
        x: {
          ...axis,
          min: first === last ? first - 1 : first,
          max: last,
          grid: { display: false },
          afterBuildTicks(scale) {
            const gaps = Math.max(
              1,
              Math.min(scale.max - scale.min, Math.floor(scale.width / LABEL_PIXELS) - 1),
            );
            scale.ticks = Array.from({ length: gaps + 1 }, (_, index) => ({
              value: Math.round(scale.min + ((scale.max - scale.min) * index) / gaps),
            }));
          },
          ticks: {
            align: 'inner',
            maxRotation: 0,
            color: () => colours.muted,
            callback: (day) => new Date(Number(day) * DAY_MS).toISOString().slice(0, 10),
          },
        },
        y: {
          ...axis,
          grid: { color: () => colours.line, drawTicks: false },
          ticks: { maxTicksLimit: 6, padding: 8, precision: 4, color: () => colours.muted },
        },
      },
    },
  });
  const scheme = matchMedia('(prefers-color-scheme: dark)');
  const recolour = (): void => ((colours = coloursOf(canvas)), chart.update());
  scheme.addEventListener('change', recolour);
  return {
    highlight: (index) => (chart.setActiveElements([{ datasetIndex: 0, index }]), chart.render()),
    destroy: () => (scheme.removeEventListener('change', recolour), chart.destroy()),
  };
}

/** A canvas cannot use the theme's variables, so the element resolves each of them. */
function coloursOf(element: HTMLElement): Record<'info' | 'muted' | 'line' | 'warn' | 'good', string> {
  const resolved = (name: string): string => {
    element.style.color = `var(--${name})`;
    return getComputedStyle(element).color;
  };
  return {
    info: resolved('info'),
    muted: resolved('muted'),
    line: resolved('line'),
    warn: resolved('warn'),
    good: resolved('good'),
  };
}
