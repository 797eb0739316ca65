import type { JSX } from 'preact';
import type { MovementItem } from '../../../../../stores/tables/queries/items.js';
import { figure } from '../../lib/format.js';
import { t, word } from '../../lib/language.js';
import { withQuery, type Place } from '../../lib/router.js';
import { MOVEMENTS } from '../../lib/words.js';
import { CsvButton } from '../../parts/download.js';
import { CustomerInput, DistributorFilter, FundInput } from '../../parts/finders.js';
import { orAny, PeriodFields, Select } from '../../parts/forms.js';
import { Inquiry } from '../../parts/inquiry.js';
import { Card, Page } from '../../parts/layout.js';
import { customerColumn, fundColumn, GroupLink } from '../../parts/links.js';
import { distributorColumn, PagedTable, withNote } from '../../parts/table.js';

/** An adjustment has no page of its own. */
export function MovementList({ path, ofAll = false }: { path: string; ofAll?: boolean }): JSX.Element {
  return (
    <PagedTable<MovementItem>
      path={path}
      size={ofAll ? undefined : 10}
      empty={t('There are none.', '暂无记录。')}
      columns={[
        [t('Date', '日期'), (it) => it.date],
        [
          t('Kind', '类型'),
          (it) =>
            withNote(word(MOVEMENTS, it.kind), it.kind !== 'adjustment' && <GroupLink id={it.group_id} />),
        ],
        ofAll && customerColumn(),
        fundColumn(),
        distributorColumn(),
        [t('Shares', '份额变动'), (it) => figure(it.qty), 'figure'],
        [
          t('Cash', '金额'),
          (it) => withNote(figure(it.cash), it.fee !== '0.00' && `${t('fee', '费用')} ${figure(it.fee)}`),
          'figure',
        ],
      ]}
    />
  );
}

export function AccountMovements({ customerId }: { customerId: string }): JSX.Element {
  const path = `customers/${customerId}/movements`;
  return (
    <Card
      title={t('Dividends and other movements', '分红及其他变动')}
      actions={<CsvButton path={path} name={`movements-${customerId}`} />}
    >
      <MovementList path={path} />
    </Card>
  );
}

export function MovementsPage({ query }: { query: Place['query'] }): JSX.Element {
  const path = withQuery('movements', query);
  return (
    <Page
      title={t('Movements', '其他变动')}
      lead={t('Whatever moves shares or pays cash, and is no trade.', '交易以外的份额与资金变动。')}
    >
      <Inquiry
        fields={
          <>
            <Select label={t('Kind', '类型')} name="kind" value={query.kind} choices={orAny(MOVEMENTS)} />
            <CustomerInput name="customer_id" value={query.customer_id} />
            <FundInput name="product_id" value={query.product_id} />
            <DistributorFilter value={query.distributor_id} />
            <PeriodFields from={query.from} to={query.to} />
          </>
        }
      >
        <Card title={t('Newest first', '按时间倒序')} actions={<CsvButton path={path} name="movements" />}>
          <MovementList path={path} ofAll />
        </Card>
      </Inquiry>
    </Page>
  );
}
