import type { JSX } from 'preact';
import type { Register, RegisterItem } from '../../../../../features/books/schemas.js';
import { useFunds } from '../../lib/catalog.js';
import { figure, percent, today } from '../../lib/format.js';
import { t, word } from '../../lib/language.js';
import { fundLabel } from '../../lib/names.js';
import { withQuery, type Place } from '../../lib/router.js';
import { HOLDER_TYPES } from '../../lib/words.js';
import { Input } from '../../parts/forms.js';
import { Inquiry } from '../../parts/inquiry.js';
import { Card, Facts, Page } from '../../parts/layout.js';
import { customerColumn } from '../../parts/links.js';
import { Loaded } from '../../parts/states.js';
import { distributorColumn, Paged, Rows, type Column } from '../../parts/table.js';
import {
  Book,
  figureColumn,
  FundSelect,
  ROWS_ON_SCREEN,
  SourceSelect,
  wholePages,
  type Whole,
} from './book.js';

export function RegisterPage({ query: { product, as_of, source } }: { query: Place['query'] }): JSX.Element {
  return (
    <Page
      title={t('Register', '持有人名册')}
      lead={t('Who held a fund at the end of a day.', '某日日终的基金份额持有人。')}
    >
      <Loaded from={useFunds()}>
        {(funds) => (
          <Inquiry
            button={t('Show the register', '生成名册')}
            fields={
              <>
                <FundSelect funds={funds} value={product} />
                <Input
                  label={t('As of', '截至')}
                  name="as_of"
                  type="date"
                  value={as_of ?? today()}
                  required
                />
                <SourceSelect value={source} />
              </>
            }
          >
            {product && as_of && <Holders productId={product} asOf={as_of} source={source} />}
          </Inquiry>
        )}
      </Loaded>
    </Page>
  );
}

function Holders({
  productId,
  asOf,
  source,
}: {
  productId: string;
  asOf: string;
  source?: string;
}): JSX.Element {
  const path = withQuery(`products/${encodeURIComponent(productId)}/register`, { as_of: asOf, source });
  const whole = async (): Promise<Whole> => {
    const register = await wholePages<Register>(path);
    return { rows: register.holding_count, content: <Sheet register={register} /> };
  };
  return (
    <Book
      title={`${fundLabel(productId)} · ${asOf}`}
      path={path}
      fileName={`register-${productId}-${asOf}`}
      whole={whole}
    >
      <Paged<RegisterItem>
        long
        path={path}
        size={ROWS_ON_SCREEN}
        empty={t('Nobody held the fund on that day.', '当日没有持有人。')}
      >
        {(_items, page) => <Sheet register={page as Register} />}
      </Paged>
    </Book>
  );
}

function Sheet({ register }: { register: Register }): JSX.Element {
  const { in_transit_qty } = register;
  const holder: Column<Pick<RegisterItem, 'customer_id' | 'holder_type'>>[] = [
    customerColumn(),
    [t('Type', '类型'), (it) => word(HOLDER_TYPES, it.holder_type)],
  ];
  const shares = figureColumn(t('Shares', '份额'), 'qty');
  const count = figure(register.holding_count);
  return (
    <>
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
      <Card title={t('Holdings', '持有明细')} lead={t(`Rows in all: ${count}.`, `共 ${count} 行。`)}>
        <Rows<RegisterItem> rows={register.items} columns={[...holder, distributorColumn(), shares]} />
      </Card>
    </>
  );
}
