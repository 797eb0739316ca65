import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Register, RegisterItem } from '../../../../../features/books/schemas.js';
import { api } from '../../lib/api.js';
import { useFunds } from '../../lib/catalog.js';
import { figure, percent, today } from '../../lib/format.js';
import { t, word } from '../../lib/language.js';
import { useAction } from '../../lib/requests.js';
import { withQuery } from '../../lib/router.js';
import { HOLDER_TYPES } from '../../lib/words.js';
import { Form, Input, Select, type Values } from '../../parts/forms.js';
import { Card, Facts, Page } from '../../parts/layout.js';
import { CustomerLink } from '../../parts/links.js';
import { Loaded, Problem } from '../../parts/states.js';
import { distributorColumn, Rows, type Column } from '../../parts/table.js';
import { Book, figureColumn, Shortened } from './book.js';

const ROWS_AT_A_TIME = 500;

const pathOf = (productId: string, as_of: string | null | undefined): string =>
  withQuery(`products/${productId}/register`, { as_of: as_of ?? undefined });

const pageOf = (path: string, cursor?: string): Promise<Register> =>
  api(withQuery(path, { limit: ROWS_AT_A_TIME, cursor }), { long: true });

/** A register reads the whole log, so it runs only when it is asked for. */
export function RegisterPage(): JSX.Element {
  const register = useAction(({ product = '', as_of }: Values) => pageOf(pathOf(product, as_of)));
  return (
    <Page
      title={t('Register', '持有人名册')}
      lead={t('Who held a fund at the end of a day.', '某日日终的基金份额持有人。')}
    >
      <Loaded from={useFunds()}>
        {(funds) => (
          <Form class="inline card" onSubmit={register.run}>
            <Select
              label={t('Fund', '基金')}
              name="product"
              choices={funds.map(({ product_id, name }) => [product_id, `${name} · ${product_id}`])}
              required
            />
            <Input label={t('As of', '截至')} name="as_of" type="date" value={today()} required />
            <button aria-busy={register.busy}>{t('Show the register', '生成名册')}</button>
          </Form>
        )}
      </Loaded>
      <Problem error={register.error} />
      {register.value && <Sheet first={register.value} />}
    </Page>
  );
}

function Sheet({ first }: { first: Register }): JSX.Element {
  const [register, setRegister] = useState(first);
  const { product_id, as_of, items, next, in_transit_qty } = register;
  const path = pathOf(product_id, as_of);
  const more = useAction(async (cursor: string) => {
    const page = await pageOf(path, cursor);
    setRegister({ ...page, items: [...items, ...page.items] });
  });
  const holder: Column<Pick<RegisterItem, 'customer_id' | 'holder_type'>>[] = [
    [t('Customer', '客户'), (it) => <CustomerLink id={it.customer_id} />],
    [t('Type', '类型'), (it) => word(HOLDER_TYPES, it.holder_type)],
  ];
  const shares = figureColumn(t('Shares', '份额'), 'qty');
  return (
    <>
      <Book title={`${product_id} · ${as_of}`} path={path} fileName={`register-${product_id}-${as_of}`}>
        <Facts
          as="stats"
          of={[
            [t('Total shares', '总份额'), figure(register.total_qty)],
            [t('Of them in transit', '其中在途份额'), in_transit_qty !== '0.00' && figure(in_transit_qty)],
            [t('Holders', '持有人户数'), figure(register.holder_count)],
            [t('Held by institutions', '机构持有份额'), figure(register.institution_qty)],
            [t('Institutions’ part', '机构持有比例'), percent(register.institution_ratio)],
          ]}
        />
      </Book>
      {items.length > 0 && (
        <>
          <Card title={t('Largest holders', '前十名持有人')}>
            <Rows<Register['largest_holders'][number]>
              rows={register.largest_holders}
              columns={[
                ...holder,
                shares,
                [t('Of the fund', '占总份额比例'), (it) => percent(it.ratio), 'figure'],
              ]}
            />
          </Card>
          <Card title={t('Holdings', '持有明细')}>
            <Rows<RegisterItem> rows={items} columns={[...holder, distributorColumn(), shares]} />
            <Shortened shown={items.length} of={register.holding_count} />
            <Problem error={more.error} />
            {next && (
              <button type="button" class="quiet" aria-busy={more.busy} onClick={() => more.run(next)}>
                {t('Show more', '显示更多')}
              </button>
            )}
          </Card>
        </>
      )}
    </>
  );
}
