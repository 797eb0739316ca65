import type { JSX } from 'preact';
import { moneyText, sum } from '../../../../../domain/decimal.js';
import type { Page } from '../../../../../domain/paging.js';
import type { HoldingView, LotView } from '../../../../../domain/views/holdings.js';
import { days, figure, NONE, percent, yuan } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { href } from '../../lib/router.js';
import { useSession } from '../../lib/session.js';
import { Card, Facts } from '../../parts/layout.js';
import { FundLink } from '../../parts/links.js';
import { CsvButton, navColumn, PagedTable, Table, withNote, type Columns } from '../../parts/table.js';

export function Holdings({ customerId, page }: { customerId: string; page: Page<HoldingView> }): JSX.Element {
  const { may } = useSession();
  const path = `customers/${customerId}/holdings`;
  const empty = t('This account holds no shares.', '该账户没有持仓。');
  const columns: Columns<HoldingView> = [
    [t('Fund', '基金'), (it) => <FundLink id={it.product_id} name={it.product_name} />, 'text'],
    [t('Shares', '持有份额'), (it) => figure(it.qty), 'figure'],
    [t('Free', '可用份额'), freeShares, 'figure'],
    navColumn(),
    [t('Value', '市值'), (it) => figure(it.market_value), 'figure'],
    [t('Gain', '收益率'), (it) => <Gain value={it.pnl_pct} text={percent(it.pnl_pct)} />, 'figure'],
    may('order') && [
      '',
      (it) => (
        <a href={href('trade', { customer: customerId, from: it.product_id })}>{t('Convert', '转换')}</a>
      ),
      'figure',
    ],
  ];
  const isWhole = page.next === null;
  return (
    <>
      {isWhole && page.items.length > 0 && <Totals holdings={page.items} />}
      <Card title={t('Holdings', '持仓')} actions={<CsvButton path={path} name={`holdings-${customerId}`} />}>
        {isWhole ? (
          <Table rows={page.items} empty={empty} columns={columns} />
        ) : (
          <PagedTable path={path} version={page} empty={empty} columns={columns} />
        )}
      </Card>
    </>
  );
}

/** A total that left out a fund with no NAV would mislead, so there is then none. */
function Totals({ holdings }: { holdings: HoldingView[] }): JSX.Element {
  const values = holdings.flatMap(({ market_value }) => market_value ?? []);
  const cost = sum(holdings.map(({ cost_amount }) => cost_amount));
  const value = values.length === holdings.length ? sum(values) : undefined;
  const gain = value && moneyText(value.minus(cost));
  return (
    <Facts
      as="stats"
      of={[
        [t('Market value', '总市值'), yuan(value && moneyText(value))],
        [t('Cost', '持仓成本'), yuan(moneyText(cost))],
        [t('Gain', '浮动盈亏'), <Gain value={gain} text={yuan(gain)} />],
      ]}
    />
  );
}

function Gain({ value, text }: { value: string | null | undefined; text: string }): JSX.Element {
  if (!value || !/[1-9]/.test(value)) return <>{text}</>;
  return value.startsWith('-') ? <span class="loss">{text}</span> : <span class="gain">+{text}</span>;
}

function freeShares({ free_qty, reserved_qty, frozen_qty }: HoldingView): JSX.Element {
  const part = (label: string, qty: string): string | false => qty !== '0.00' && `${label} ${figure(qty)}`;
  const withReserved = withNote(figure(free_qty), part(t('in orders', '在途'), reserved_qty));
  return withNote(withReserved, part(t('frozen', '冻结'), frozen_qty));
}

export function Lots({ customerId }: { customerId: string }): JSX.Element {
  return (
    <Card
      title={t('Lots', '份额批次')}
      lead={t(
        'The oldest lot of a fund is sold first, each at its own fee.',
        '同一基金按先进先出赎回，各批次分别计费。',
      )}
    >
      <PagedTable<LotView>
        path={`customers/${customerId}/lots`}
        empty={t('There are no open lots.', '没有未赎回的批次。')}
        columns={[
          [t('Fund', '基金'), (it) => <FundLink id={it.product_id} />],
          [t('Lot', '批次'), (it) => <span class="id">{it.lot_id}</span>],
          [t('Confirmed', '确认日'), (it) => it.confirmed_at],
          [t('Shares', '剩余份额'), (it) => figure(it.remain_qty), 'figure'],
          [t('Held', '已持有'), (it) => days(it.hold_days), 'figure'],
          [t('Fee today', '当前赎回费率'), (it) => percent(it.fee_rate), 'figure'],
          [t('Fee drops', '下次降费'), feeDrop],
        ]}
      />
    </Card>
  );
}

function feeDrop({ next_fee_rate, next_fee_date }: LotView): string {
  const rate = percent(next_fee_rate);
  return next_fee_date ? t(`to ${rate} on ${next_fee_date}`, `${next_fee_date} 起 ${rate}`) : NONE;
}
