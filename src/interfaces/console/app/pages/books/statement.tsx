import type { JSX } from 'preact';
import type { Statement, StatementItem } from '../../../../../features/books/schemas.js';
import { customerPath } from '../../lib/customers.js';
import { figure, today } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { useGet } from '../../lib/requests.js';
import { withQuery, type Place } from '../../lib/router.js';
import { useSession } from '../../lib/session.js';
import { CustomerInput } from '../../parts/finders.js';
import { PeriodFields } from '../../parts/forms.js';
import { Inquiry } from '../../parts/inquiry.js';
import { Card, Page } from '../../parts/layout.js';
import { fundColumn, FundLink } from '../../parts/links.js';
import { Empty, Loaded } from '../../parts/states.js';
import { distributorColumn } from '../../parts/table.js';
import { Book, BookRows, figureColumn, kindColumn } from './book.js';

export function StatementPage({ query }: { query: Place['query'] }): JSX.Element {
  const { may, customer_id: own } = useSession();
  const { from, to } = query;
  const customer = may('readAll') ? query.customer : own;
  return (
    <Page
      title={t('Statement', '对账单')}
      lead={t('Every movement of shares in a period.', '期间内的全部份额变动。')}
    >
      <Inquiry
        button={t('Show the statement', '生成对账单')}
        fields={
          <>
            {may('readAll') && <CustomerInput name="customer" value={query.customer} required />}
            <PeriodFields from={from ?? `${today().slice(0, 4)}-01-01`} to={to ?? today()} required />
          </>
        }
      >
        {customer && from && to && (
          <Answer path={withQuery(`${customerPath(customer)}/statement`, { from, to })} />
        )}
      </Inquiry>
    </Page>
  );
}

function Answer({ path }: { path: string }): JSX.Element {
  return (
    <Loaded from={useGet<Statement>(path, { long: true })}>
      {(it) => <Sheet path={path} statement={it} />}
    </Loaded>
  );
}

function Sheet({ path, statement }: { path: string; statement: Statement }): JSX.Element {
  const { customer_id, name, from, to, opening, closing, items } = statement;
  const heldOf = (balances: Statement['opening'], id: string): string =>
    balances.find(({ product_id }) => product_id === id)?.qty ?? '0.00';
  const funds = [...new Set([...opening, ...items].map(({ product_id }) => product_id))]
    .sort()
    .map((id) => ({ id, opening: heldOf(opening, id), closing: heldOf(closing, id) }));
  const count = figure(items.length);
  return (
    <Book
      title={`${name} · ${customer_id} · ${from} ${t('to', '至')} ${to}`}
      path={path}
      fileName={`statement-${customer_id}-${from}-${to}`}
      whole={items.length}
    >
      <Card title={t('Shares', '份额')}>
        {funds.length === 0 ? (
          <Empty>{t('No shares were held in that period.', '该期间没有持仓。')}</Empty>
        ) : (
          <BookRows<(typeof funds)[number]>
            name="funds"
            rows={funds}
            columns={[
              [t('Fund', '基金'), (it) => <FundLink id={it.id} />, 'text'],
              figureColumn(t('Opening', '期初'), 'opening'),
              figureColumn(t('Closing', '期末'), 'closing'),
            ]}
          />
        )}
      </Card>
      <Card title={t('Movements', '变动明细')} lead={t(`Rows in all: ${count}.`, `共 ${count} 行。`)}>
        <BookRows<StatementItem>
          name="movements"
          rows={items}
          columns={[
            [t('Date', '日期'), (it) => it.date],
            kindColumn(),
            fundColumn(),
            distributorColumn(),
            figureColumn(t('Shares', '份额'), 'qty'),
            figureColumn(t('NAV', '净值'), 'nav'),
            figureColumn(t('Amount', '金额'), 'amount'),
            figureColumn(t('Fee', '费用'), 'fee'),
            figureColumn(t('Cash', '实际收付'), 'cash'),
            figureColumn(t('Balance', '份额余额'), 'balance_qty'),
          ]}
        />
      </Card>
    </Book>
  );
}
