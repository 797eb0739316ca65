import type { JSX } from 'preact';
import type { Settlement, SettlementLine } from '../../../../../features/books/schemas.js';
import { today } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { useGet } from '../../lib/requests.js';
import { withQuery, type Place } from '../../lib/router.js';
import { Input } from '../../parts/forms.js';
import { Inquiry } from '../../parts/inquiry.js';
import { Card, Page } from '../../parts/layout.js';
import { fundColumn } from '../../parts/links.js';
import { Empty, Loaded } from '../../parts/states.js';
import { distributorColumn } from '../../parts/table.js';
import { Book, BookRows, figureColumn, kindColumn, PendingNotice, SourceSelect } from './book.js';

export function SettlementPage({ query: { date, source } }: { query: Place['query'] }): JSX.Element {
  return (
    <Page
      title={t('Settlement', '资金交收')}
      lead={t('What each fund receives and pays on a value date.', '各基金在交收日的应收、应付与净额。')}
    >
      <Inquiry
        button={t('Show the settlement', '生成交收表')}
        fields={
          <>
            <Input
              label={t('Value date', '交收日')}
              name="date"
              type="date"
              value={date ?? today()}
              required
            />
            <SourceSelect value={source} />
          </>
        }
      >
        {date && <Answer path={withQuery('settlement', { date, source })} />}
      </Inquiry>
    </Page>
  );
}

function Answer({ path }: { path: string }): JSX.Element {
  return (
    <Loaded from={useGet<Settlement>(path, { long: true })}>
      {(it) => <Sheet path={path} settlement={it} />}
    </Loaded>
  );
}

function Sheet({ path, settlement }: { path: string; settlement: Settlement }): JSX.Element {
  const { date, items, pending_orders } = settlement;
  const lines = items.flatMap(({ product_id, lines: own }) => own.map((line) => ({ product_id, ...line })));
  const sums = [
    figureColumn(t('Receivable', '应收'), 'receivable'),
    figureColumn(t('Payable', '应付'), 'payable'),
    figureColumn(t('Net', '净额'), 'net'),
  ];
  return (
    <Book
      title={`${t('Value date', '交收日')} ${date}`}
      path={path}
      fileName={`settlement-${date}`}
      whole={lines.length}
    >
      <PendingNotice count={pending_orders} />
      {items.length === 0 ? (
        <Empty>{t('Nothing settles on that day.', '当日没有资金交收。')}</Empty>
      ) : (
        <>
          <Card title={t('By fund', '按基金')}>
            <BookRows<Settlement['items'][number]>
              name="funds"
              rows={items}
              columns={[fundColumn(), ...sums]}
            />
          </Card>
          <Card title={t('By distributor and kind', '按销售商和业务类型')}>
            <BookRows<SettlementLine & { product_id: string }>
              name="lines"
              rows={lines}
              columns={[fundColumn(), distributorColumn(), kindColumn(), ...sums]}
            />
          </Card>
        </>
      )}
    </Book>
  );
}
