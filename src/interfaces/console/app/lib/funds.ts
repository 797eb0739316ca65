import type { ProductView } from '../../../../ledger/products.js';
import type { Page } from '../../../../domain/paging.js';
import { api } from './api.js';
import { useLoad, type Loading } from './requests.js';
import { withQuery } from './router.js';

const MAX_FUNDS = 20_000;

/** For choosing among. A registrar has hundreds of funds, where it has millions of lots. */
export function useFunds(): Loading<ProductView[]> {
  return useLoad('funds', async (signal) => {
    const funds: ProductView[] = [];
    let cursor: string | undefined;
    do {
      const page = await api<Page<ProductView>>(withQuery('products', { limit: 1000, cursor }), { signal });
      funds.push(...page.items);
      cursor = page.next ?? undefined;
    } while (cursor !== undefined && funds.length < MAX_FUNDS);
    return funds;
  });
}
