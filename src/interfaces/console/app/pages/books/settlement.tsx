import type { JSX } from 'preact';
import type { Settlement, SettlementLine } from '../../../../../features/books/schemas.js';
import { api } from '../../lib/api.js';
import { today } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { useAction } from '../../lib/requests.js';
import { withQuery } from '../../lib/router.js';
import { Form, Input, type Values } from '../../parts/forms.js';
import { Card, Page } from '../../parts/layout.js';
import { FundLink } from '../../parts/links.js';
import { Empty, Problem } from '../../parts/states.js';
import { distributorColumn, Rows, type Column } from '../../parts/table.js';
import { Book, figureColumn, kindColumn, PendingNotice } from './book.js';

/** A settlement reads the whole log, so it runs only when it is asked for. */
export function SettlementPage(): JSX.Element {
  const settlement = useAction((query: Values) =>
    api<Settlement>(withQuery('settlement', query), { long: true }),
  );
  return (
    <Page
      title={t('Settlement', '资金交收')}
      lead={t('What each fund receives and pays on a value date.', '各基金在交收日的应收、应付与净额。')}
    >
      <Form class="inline card" onSubmit={settlement.run}>
        <Input label={t('Value date', '交收日')} name="date" type="date" value={today()} required />
        <button aria-busy={settlement.busy}>{t('Show the settlement', '生成交收表')}</button>
      </Form>
      <Problem error={settlement.error} />
      {settlement.value && <Sheet settlement={settlement.value} />}
    </Page>
  );
}

function Sheet({ settlement: { date, items, pending_orders } }: { settlement: Settlement }): JSX.Element {
  const fund: Column<{ product_id: string }> = [t('Fund', '基金'), (it) => <FundLink id={it.product_id} />];
  const sums = [
    figureColumn(t('Receivable', '应收'), 'receivable'),
    figureColumn(t('Payable', '应付'), 'payable'),
    figureColumn(t('Net', '净额'), 'net'),
  ];
  return (
    <>
      <Book
        title={`${t('Value date', '交收日')} ${date}`}
        path={withQuery('settlement', { date })}
        fileName={`settlement-${date}`}
      >
        <PendingNotice count={pending_orders} />
        {items.length === 0 ? (
          <Empty>{t('Nothing settles on that day.', '当日没有资金交收。')}</Empty>
        ) : (
          <Rows<Settlement['items'][number]> rows={items} columns={[fund, ...sums]} />
        )}
      </Book>
      {items.length > 0 && (
        <Card title={t('By distributor and kind', '按销售商和业务类型')}>
          <Rows<SettlementLine & { product_id: string }>
            rows={items.flatMap(({ product_id, lines }) => lines.map((line) => ({ product_id, ...line })))}
            columns={[fund, distributorColumn(), kindColumn(), ...sums]}
          />
        </Card>
      )}
    </>
  );
}
