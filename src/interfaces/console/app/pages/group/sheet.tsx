import type { JSX } from 'preact';
import { days, figure, percent, yuan } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { Notice } from '../../parts/states.js';
import { Table, withNote } from '../../parts/table.js';
import { stepsOf, type Figures, type Rates, type Step } from './steps.js';

interface Props {
  readonly figures: Figures;
  readonly rates?: Rates;
  /** Where it differs from `figures`, both are shown. */
  readonly recorded?: object | null;
}

/** How a priced trade is worked out, for someone with a calculator to follow. */
export function Sheet({ figures, rates, recorded }: Props): JSX.Element {
  return (
    <div class="sheet">
      <Remarks figures={figures} />
      <Table
        rows={figures.lot_breakdown ?? []}
        columns={[
          [
            t('Lot', '批次'),
            (lot) =>
              withNote(<span class="id">{lot.lot_id}</span>, `${lot.confirmed_at} · ${days(lot.hold_days)}`),
          ],
          [t('Shares', '份额'), (lot) => figure(lot.qty), 'figure'],
          [`× ${t('NAV', '净值')} ${figures.out_nav}`, (lot) => figure(lot.amount), 'figure'],
          [t('Rate', '费率'), (lot) => percent(lot.fee_rate), 'figure'],
          [t('Fee', '赎回费'), (lot) => figure(lot.fee), 'figure'],
        ]}
      />
      <Steps
        steps={stepsOf(figures, rates)}
        figures={figures}
        recorded={recorded}
        total={figures.in_qty ? 'in_qty' : 'net_amount'}
      />
    </div>
  );
}

/** Each step names one of `figures`. The one that `total` names stands out. */
export function Steps(props: {
  steps: readonly Step<string>[];
  figures: object;
  recorded?: object | null;
  total?: string;
}): JSX.Element {
  const { steps, figures, recorded, total } = props;
  const read = (from: object, name: string): string =>
    figure((from as Record<string, string | undefined>)[name]);
  return (
    <dl class="steps">
      {steps.map(([name, label, working]) => (
        <div key={name} class={name === total ? 'total' : undefined}>
          <dt>
            {label}
            <small>{working}</small>
          </dt>
          <dd>
            {read(figures, name)}
            {recorded && read(recorded, name) !== read(figures, name) && (
              <small class="wrong">
                {t('recorded:', '记录值：')} {read(recorded, name)}
              </small>
            )}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Remarks({ figures }: { figures: Figures }): JSX.Element {
  const { forced_redeem: forced, ratio } = figures;
  const all = figure(figures.actual_qty);
  const remarks = [
    figures.forced_full_transfer &&
      t(
        `The rest would be below the minimum holding, so all ${all} shares go.`,
        `剩余份额低于最低保留份额，全部 ${all} 份一并转出。`,
      ),
    forced &&
      t(
        `The other ${figure(forced.qty)} shares are below the minimum holding, and are redeemed: ${yuan(forced.out_amount)} less a fee of ${yuan(forced.redeem_fee)} pays ${yuan(forced.net_amount)}.`,
        `剩余 ${figure(forced.qty)} 份低于最低保留份额，强制赎回：${yuan(forced.out_amount)} 扣除赎回费 ${yuan(forced.redeem_fee)}，到账 ${yuan(forced.net_amount)}。`,
      ),
    ratio &&
      t(
        `Large redemptions that day: ${percent(ratio)} of the ${figure(figures.requested_qty)} shares is confirmed.`,
        `当日巨额赎回，申请的 ${figure(figures.requested_qty)} 份按 ${percent(ratio)} 确认。`,
      ),
    figures.unlocks_on &&
      t(
        `The new shares unlock on ${figures.unlocks_on}.`,
        `新份额锁定，${figures.unlocks_on} 起可赎回或转出。`,
      ),
    figures.nav_stale && t('A NAV is older than the policy allows for.', '所用净值已超过规定的时效。'),
  ];
  return <>{remarks.map((remark) => remark && <Notice tone="warn">{remark}</Notice>)}</>;
}

/** What the customer ends up with. */
export function Headline({ figures, label }: { figures: Figures; label: string }): JSX.Element {
  return (
    <p class="headline">
      <small>{label}</small>
      <strong>{figures.in_qty ? figure(figures.in_qty) : yuan(figures.net_amount)}</strong>
      {figures.in_qty && ` ${t('shares', '份')}`}
    </p>
  );
}
