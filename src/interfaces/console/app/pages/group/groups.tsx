import type { JSX } from 'preact';
import { DIRECT } from '../../../../../domain/units.js';
import type { GroupItem } from '../../../../../stores/tables/queries/items.js';
import { figure } from '../../lib/format.js';
import { t, word } from '../../lib/language.js';
import { distributorLabel, fundName } from '../../lib/names.js';
import { withQuery, type Place } from '../../lib/router.js';
import { GROUP_STATUSES, TRADE_TYPES } from '../../lib/words.js';
import { CsvButton } from '../../parts/download.js';
import { CustomerInput, DistributorFilter, FundInput } from '../../parts/finders.js';
import { orAny, PeriodFields, Select } from '../../parts/forms.js';
import { Inquiry } from '../../parts/inquiry.js';
import { Card, Page, StatusBadge } from '../../parts/layout.js';
import { customerColumn, GroupLink } from '../../parts/links.js';
import { PagedTable, withNote, type Column } from '../../parts/table.js';

type Figure = string | null | undefined;

/** What an account's list of trades and the list across accounts have in common. */
interface Trade extends Pick<
  GroupItem,
  'group_id' | 'distributor_id' | 'trade_type' | 'trade_date' | 'status'
> {
  readonly product_id?: string;
  readonly from_product_id?: string | null;
  readonly to_product_id?: string | null;
  readonly deferred_from?: string | null;
  readonly in_qty?: Figure;
  readonly forced_redeem?: GroupItem['forced_redeem'];
}

export function fundIdsOf(trade: Pick<Trade, 'product_id' | 'from_product_id' | 'to_product_id'>): string[] {
  return [trade.product_id, trade.from_product_id, trade.to_product_id].flatMap((id) => id ?? []);
}

function TradeFunds({ trade }: { trade: Trade }): JSX.Element {
  return (
    <>
      {fundIdsOf(trade).map((id, index) => (
        <div key={id}>{withNote(`${index > 0 ? '→ ' : ''}${fundName(id) ?? ''}`, id, 'id')}</div>
      ))}
    </>
  );
}

function whereDealt({ distributor_id: id }: Trade): JSX.Element | false {
  return id !== DIRECT && <div class="name">{distributorLabel(id)}</div>;
}

export function tradeColumns(): Column<Trade>[] {
  return [
    [t('Trade', '交易编号'), (it) => withNote(<GroupLink id={it.group_id} />, whereDealt(it))],
    [t('Trade date', '交易日'), (it) => withNote(it.trade_date, it.deferred_from && t('deferred', '顺延'))],
    [t('Type', '业务'), (it) => word(TRADE_TYPES, it.trade_type)],
    [t('Fund', '基金'), (it) => <TradeFunds trade={it} />, 'text'],
    [t('Status', '状态'), (it) => <StatusBadge status={it.status} />],
  ];
}

/** Under the shares and the amount that were asked for come those of any forced redemption of the rest. */
export function figureColumns<Item extends Trade>(
  qtyOf: (trade: Item) => Figure,
  amountOf: (trade: Item) => Figure,
): Column<Item>[] {
  const cell = (asked: Figure, forced: Figure): JSX.Element =>
    withNote(figure(asked), forced && t(`+ ${figure(forced)} forced`, `另强制赎回 ${figure(forced)}`));
  return [
    [t('Shares out', '转出／赎回份额'), (it) => cell(qtyOf(it), it.forced_redeem?.qty), 'figure'],
    [t('Amount', '金额'), (it) => cell(amountOf(it), it.forced_redeem?.out_amount), 'figure'],
    [t('Shares in', '转入／申购份额'), (it) => figure(it.in_qty), 'figure'],
  ];
}

export function GroupList(props: {
  path: string;
  size?: number;
  version?: unknown;
  empty?: string;
}): JSX.Element {
  return (
    <PagedTable<GroupItem>
      empty={t('No trades yet.', '暂无交易。')}
      {...props}
      columns={[
        ...tradeColumns(),
        customerColumn(),
        ...figureColumns<GroupItem>(
          (it) => it.out_qty ?? it.requested_qty,
          (it) => it.out_amount ?? it.requested_amount,
        ),
      ]}
    />
  );
}

export function GroupsPage({ query }: { query: Place['query'] }): JSX.Element {
  const path = withQuery('groups', query);
  return (
    <Page title={t('Trades', '交易记录')}>
      <Inquiry
        fields={
          <>
            <Select
              label={t('Status', '状态')}
              name="status"
              value={query.status}
              choices={orAny(GROUP_STATUSES)}
            />
            <Select
              label={t('Type', '业务')}
              name="trade_type"
              value={query.trade_type}
              choices={orAny(TRADE_TYPES)}
            />
            <CustomerInput name="customer_id" value={query.customer_id} />
            <FundInput name="product_id" value={query.product_id} />
            <DistributorFilter value={query.distributor_id} />
            <PeriodFields of={t('Trade date', '交易日')} from={query.from} to={query.to} />
          </>
        }
      >
        <Card title={t('Newest first', '按时间倒序')} actions={<CsvButton path={path} name="trades" />}>
          <GroupList path={path} empty={t('No trade matches.', '没有符合条件的交易。')} />
        </Card>
      </Inquiry>
    </Page>
  );
}
