import type { JSX } from 'preact';
import type { Statement, StatementItem } from '../../../../../features/books/schemas.js';
import { api } from '../../lib/api.js';
import { today } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { useAction } from '../../lib/requests.js';
import { withQuery, type Place } from '../../lib/router.js';
import { useSession } from '../../lib/session.js';
import { Form, Input, PeriodFields, type Values } from '../../parts/forms.js';
import { Card, Page } from '../../parts/layout.js';
import { FundLink } from '../../parts/links.js';
import { Empty, Problem } from '../../parts/states.js';
import { distributorColumn, Rows } from '../../parts/table.js';
import { Book, figureColumn, kindColumn, Shortened } from './book.js';

/** They are all on one page, so that they all print. */
const MAX_ROWS = 2000;

const pathOf = (customerId: string, from?: string, to?: string): string =>
  withQuery(`customers/${encodeURIComponent(customerId)}/statement`, { from, to });

export function StatementPage({ query }: { query: Place['query'] }): JSX.Element {
  const { may, customer_id: own } = useSession();
  const statement = useAction(({ customer = own ?? '', from, to }: Values) =>
    api<Statement>(pathOf(customer, from, to), { long: true }),
  );
  return (
    <Page
      title={t('Statement', '对账单')}
      lead={t('Every movement of shares in a period.', '期间内的全部份额变动。')}
    >
      <Form class="inline card" onSubmit={statement.run}>
        {may('readAll') && (
          <Input label={t('Customer', '客户')} name="customer" value={query.customer} required />
        )}
        <PeriodFields from={`${today().slice(0, 4)}-01-01`} to={today()} required />
        <button aria-busy={statement.busy}>{t('Show the statement', '生成对账单')}</button>
      </Form>
      <Problem error={statement.error} />
      {statement.value && <Sheet statement={statement.value} />}
    </Page>
  );
}

function Sheet({ statement }: { statement: Statement }): JSX.Element {
  const { customer_id, name, from, to, opening, closing, items } = statement;
  const heldOf = (balances: Statement['opening'], id: string): string =>
    balances.find(({ product_id }) => product_id === id)?.qty ?? '0.00';
  const funds = [...new Set([...opening, ...items].map(({ product_id }) => product_id))]
    .sort()
    .map((id) => ({ id, opening: heldOf(opening, id), closing: heldOf(closing, id) }));
  return (
    <>
      <Book
        title={`${name} · ${customer_id} · ${from} ${t('to', '至')} ${to}`}
        path={pathOf(customer_id, from, to)}
        fileName={`statement-${customer_id}-${from}-${to}`}
      >
        {funds.length === 0 ? (
          <Empty>{t('No shares were held in that period.', '该期间没有持仓。')}</Empty>
        ) : (
          <Rows<(typeof funds)[number]>
            rows={funds}
            columns={[
              [t('Fund', '基金'), (it) => <FundLink id={it.id} />],
              figureColumn(t('Opening', '期初'), 'opening'),
              figureColumn(t('Closing', '期末'), 'closing'),
            ]}
          />
        )}
      </Book>
      <Card title={t('Movements', '变动明细')}>
        <Shortened shown={MAX_ROWS} of={items.length} />
        {items.length === 0 ? (
          <Empty>{t('Nothing moved in that period.', '该期间没有变动。')}</Empty>
        ) : (
          <Rows<StatementItem>
            rows={items.slice(0, MAX_ROWS)}
            columns={[
              [t('Date', '日期'), (it) => it.date],
              kindColumn(),
              [t('Fund', '基金'), (it) => <FundLink id={it.product_id} />],
              distributorColumn(),
              figureColumn(t('Shares', '份额'), 'qty'),
              figureColumn(t('NAV', '净值'), 'nav'),
              figureColumn(t('Amount', '金额'), 'amount'),
              figureColumn(t('Fee', '费用'), 'fee'),
              figureColumn(t('Cash', '实际收付'), 'cash'),
              figureColumn(t('Balance', '份额余额'), 'balance_qty'),
            ]}
          />
        )}
      </Card>
    </>
  );
}
