import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { CustomerItem } from '../../../../../stores/tables/queries/items.js';
import { useCustomer } from '../../lib/customers.js';
import { t, word } from '../../lib/language.js';
import { halfWidth } from '../../lib/numbers.js';
import { go, href, usePlace, withQuery } from '../../lib/router.js';
import { useSession } from '../../lib/session.js';
import { HOLDER_TYPES } from '../../lib/words.js';
import { Input } from '../../parts/forms.js';
import { Inquiry } from '../../parts/inquiry.js';
import { Card, Page } from '../../parts/layout.js';
import { IdLink } from '../../parts/links.js';
import { PagedTable } from '../../parts/table.js';
import { CustomerForm } from './customer-form.js';
import { Standing } from './standing.js';

export function AccountsPage(): JSX.Element {
  const { may } = useSession();
  const [opening, setOpening] = useState(false);
  return (
    <Page
      title={t('Accounts', '客户账户')}
      actions={
        may('editCustomers') && (
          <button type="button" class="quiet" aria-expanded={opening} onClick={() => setOpening(!opening)}>
            {t('Open an account', '开户')}
          </button>
        )
      }
    >
      {opening && <CustomerForm onSaved={(id) => go(`accounts/${id}`)} />}
      <CustomerChooser linkTo={(id) => href(`accounts/${encodeURIComponent(id)}`)} />
    </Page>
  );
}

/** Typing an id exactly leads straight to it. That asks only the log, so it works while the tables are behind. */
export function CustomerChooser({ linkTo }: { linkTo: (customerId: string) => string }): JSX.Element {
  const { search } = usePlace().query;
  const id = halfWidth(search ?? '');
  const exact = useCustomer(/^\w[\w.-]{0,31}$/.test(id) ? id : undefined).value;
  useEffect(() => exact && location.replace(linkTo(exact.customer_id)), [exact]);
  return (
    <Inquiry
      button={t('Find', '查找')}
      fields={
        <Input
          label={t('Customer’s name or id', '客户姓名或编号')}
          name="search"
          value={search}
          maxLength={200}
        />
      }
    >
      <Card title={t('Choose a customer', '选择客户')}>
        <PagedTable<CustomerItem>
          path={withQuery('customers', { search })}
          empty={
            search
              ? t(
                  'No customer matches. Try a shorter part of the name.',
                  '没有找到客户，可尝试只输入姓名的一部分。',
                )
              : t(
                  'There are no customers yet. Open an account, or import a file of them.',
                  '还没有客户。请开户或导入客户文件。',
                )
          }
          columns={[
            [t('Customer', '客户编号'), (it) => <IdLink id={it.customer_id} to={linkTo(it.customer_id)} />],
            [t('Name', '姓名'), (it) => it.name, 'text'],
            [t('Holder type', '持有人类型'), (it) => word(HOLDER_TYPES, it.holder_type)],
            [t('Risk assessment', '风险测评'), (it) => <Standing customer={it} />],
          ]}
        />
      </Card>
    </Inquiry>
  );
}
