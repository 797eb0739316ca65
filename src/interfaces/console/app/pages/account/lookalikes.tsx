import type { JSX } from 'preact';
import { searchForm } from '../../../../../domain/search-terms.js';
import type { CustomerItem } from '../../../../../stores/tables/queries/items.js';
import { searchCustomers } from '../../lib/customers.js';
import { t } from '../../lib/language.js';
import { CustomerLink } from '../../parts/links.js';
import { Notice } from '../../parts/states.js';

/** Null if the search failed, which must not keep an account from being opened. */
export type Lookalikes = readonly CustomerItem[] | null;

/** The accounts whose ids differ from this one only in case or punctuation. An id that is taken has none. */
export async function lookalikesOf(id: string): Promise<Lookalikes> {
  const found = await searchCustomers(id).catch(() => null);
  if (found?.some(({ customer_id }) => customer_id === id)) return [];
  return found && found.filter(({ customer_id }) => searchForm(customer_id) === searchForm(id));
}

export function LookalikeWarning(props: { lookalikes: Lookalikes; onOpen: () => void }): JSX.Element {
  const { lookalikes, onOpen } = props;
  return (
    <Notice tone="warn">
      <strong>
        {lookalikes
          ? t(
              'An account has almost this id. A new one would be separate from it.',
              '已有编号几乎相同的账户。继续开户将另建一个独立的账户。',
            )
          : t(
              'The ledger could not check whether an account has almost this id.',
              '暂时无法检查是否已有编号几乎相同的账户。',
            )}
      </strong>
      {lookalikes?.map(({ customer_id, name }) => (
        <p key={customer_id}>
          <CustomerLink id={customer_id} /> {name}
        </p>
      ))}
      <button type="button" class="quiet" onClick={onOpen}>
        {t('Open it anyway', '仍然开户')}
      </button>
    </Notice>
  );
}
