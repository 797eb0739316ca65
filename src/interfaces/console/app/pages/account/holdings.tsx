import type { JSX } from 'preact';
import { moneyText, sum } from '../../../../../domain/decimal.js';
import type { Page } from '../../../../../domain/paging.js';
import { DIRECT } from '../../../../../domain/units.js';
import type { HoldingView, LotView } from '../../../../../domain/views/holdings.js';
import { days, figure, NONE, percent, today, yuan } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { href } from '../../lib/router.js';
import { useSession } from '../../lib/session.js';
import { CsvButton } from '../../parts/download.js';
import { Card, Facts } from '../../parts/layout.js';
import { fundColumn } from '../../parts/links.js';
import {
  distributorColumn,
  navColumn,
  PagedTable,
  Table,
  withNote,
  type Columns,
} from '../../parts/table.js';

type Part = HoldingView['by_distributor'][number];
type Figures = Omit<Part, 'distributor_id' | 'dividend_method'>;

export function Holdings({ customerId, page }: { customerId: string; page: Page<HoldingView> }): JSX.Element {
  const { may } = useSession();
  const path = `customers/${customerId}/holdings`;
  const empty = t('This account holds no shares.', '该账户没有持仓。');
  const columns: Columns<HoldingView> = [
    fundColumn(),
    ...shareColumns(page.items),
    navColumn(),
    [t('Value', '市值'), (it) => figure(it.market_value), 'figure'],
    [t('Gain', '收益率'), (it) => <Gain value={it.pnl_pct} text={percent(it.pnl_pct)} />, 'figure'],
    may('order') && [
      '',
      ({ product_id: from, by_distributor }) => {
        const distributor = (by_distributor.find(isDirect) ?? by_distributor[0])?.distributor_id;
        return (
          (distributor === DIRECT || may('tradeNow')) && (
            <>
              <a href={href('trade', { customer: customerId, from, distributor })}>{t('Convert', '转换')}</a>
              {' · '}
              <a href={href('trade', { customer: customerId, from, distributor, type: 'redeem' })}>
                {t('Redeem', '赎回')}
              </a>
            </>
          )
        );
      },
      'figure',
    ],
  ];
  const isWhole = page.next === null;
  return (
    <>
      {isWhole && page.items.length > 0 && <Totals holdings={page.items} />}
      <Card
        title={t('Holdings', '持仓')}
        lead={t(
          'Free shares are neither frozen nor in an order. Sellable ones are also neither locked nor too newly bought for an order.',
          '可用份额不含冻结和在途份额；可赎回份额另不含锁定期内和刚买入的份额。',
        )}
        actions={<CsvButton path={path} name={`holdings-${customerId}`} />}
      >
        {isWhole ? (
          <Table name="holdings" rows={page.items} empty={empty} columns={columns} />
        ) : (
          <PagedTable path={path} version={page} empty={empty} columns={columns} />
        )}
      </Card>
      <ByDistributor holdings={page.items} />
    </>
  );
}

function isDirect({ distributor_id }: Part): boolean {
  return distributor_id === DIRECT;
}

function shareColumns(holdings: readonly HoldingView[]): Columns<Figures> {
  return [
    [t('Shares', '持有份额'), (it) => figure(it.qty), 'figure'],
    [t('Free', '可用份额'), freeShares, 'figure'],
    [t('Sellable', '可赎回份额'), (it) => figure(it.sellable_qty), 'figure'],
    holdings.some(hasIncome) && [t('Unpaid income', '未付收益'), (it) => figure(it.unpaid_income), 'figure'],
  ];
}

function hasIncome({ unpaid_income }: Figures): boolean {
  return unpaid_income !== '0.00';
}

/** One for each fund at each distributor. */
export function partsOf(
  holdings: readonly HoldingView[],
): (Part & Pick<HoldingView, 'product_id' | 'product_name'>)[] {
  return holdings.flatMap(({ product_id, product_name, by_distributor }) =>
    by_distributor.map((part) => ({ product_id, product_name, ...part })),
  );
}

function ByDistributor({ holdings }: { holdings: HoldingView[] }): JSX.Element | null {
  const parts = partsOf(holdings);
  if (parts.every(isDirect)) return null;
  return (
    <Card
      title={t('By distributor', '按销售商')}
      lead={t('Shares can be sold only where they are held.', '份额只能在所在的销售商赎回或转换。')}
    >
      <Table
        name="distributors"
        rows={parts}
        columns={[
          fundColumn(),
          distributorColumn(),
          ...shareColumns(holdings),
          [t('Cost', '持仓成本'), (it) => figure(it.cost_amount), 'figure'],
        ]}
      />
    </Card>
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
        [
          t('Unpaid income', '未付收益'),
          holdings.some(hasIncome) && yuan(moneyText(sum(holdings.map((it) => it.unpaid_income)))),
        ],
      ]}
    />
  );
}

function Gain({ value, text }: { value: string | null | undefined; text: string }): JSX.Element {
  if (!value || !/[1-9]/.test(value)) return <>{text}</>;
  return value.startsWith('-') ? <span class="loss">{text}</span> : <span class="gain">+{text}</span>;
}

function freeShares({ free_qty, reserved_qty, frozen_qty }: Figures): JSX.Element {
  const part = (label: string, qty: string): string | false => qty !== '0.00' && `${label} ${figure(qty)}`;
  const withReserved = withNote(figure(free_qty), part(t('in orders', '在途'), reserved_qty));
  return withNote(withReserved, part(t('frozen', '冻结'), frozen_qty));
}

export function Lots({ customerId }: { customerId: string }): JSX.Element {
  return (
    <Card
      title={t('Lots', '份额批次')}
      lead={t(
        'At each distributor, the oldest lot of a fund is sold first, each at its own fee.',
        '同一销售商的同一基金按先进先出赎回，各批次分别计费。',
      )}
    >
      <PagedTable<LotView>
        path={`customers/${customerId}/lots`}
        empty={t('There are no open lots.', '没有未赎回的批次。')}
        columns={[
          fundColumn(),
          distributorColumn(),
          [t('Lot', '批次'), (it) => <span class="id">{it.lot_id}</span>],
          [t('Confirmed', '确认日'), (it) => withNote(it.confirmed_at, lock(it))],
          [t('Shares', '剩余份额'), (it) => figure(it.remain_qty), 'figure'],
          [t('Held', '已持有'), (it) => days(it.hold_days), 'figure'],
          [t('Fee today', '当前赎回费率'), (it) => percent(it.fee_rate), 'figure'],
          [t('Fee drops', '下次降费'), feeDrop],
        ]}
      />
    </Card>
  );
}

function lock({ unlocks_on }: LotView): string | false {
  return unlocks_on !== null && unlocks_on > today() && t(`unlocks on ${unlocks_on}`, `${unlocks_on} 解锁`);
}

function feeDrop({ next_fee_rate, next_fee_date }: LotView): string {
  const rate = percent(next_fee_rate);
  return next_fee_date ? t(`to ${rate} on ${next_fee_date}`, `${next_fee_date} 起 ${rate}`) : NONE;
}
