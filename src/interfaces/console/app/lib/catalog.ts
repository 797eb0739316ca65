import type { Distributor } from '../../../../domain/catalog/events.js';
import type { Page } from '../../../../domain/paging.js';
import type { ProductView } from '../../../../ledger/products.js';
import { api } from './api.js';
import { useLoad, type Loading } from './requests.js';
import { withQuery } from './router.js';
import { useSession } from './session.js';

// Whole lists, for choosing among. A registrar has hundreds of funds and distributors, where it has millions of lots.

const MAX_ITEMS = 20_000;

export function useFunds(): Loading<ProductView[]> {
  return useLoad('products', (signal) => wholeList<ProductView>('products', signal));
}

/** A customer deals only at `direct`, and gets none. */
export function useDistributors(): Loading<Distributor[]> {
  const isStaff = useSession().may('readAll');
  return useLoad('distributors', async (signal) =>
    isStaff ? wholeList<Distributor>('distributors', signal) : [],
  );
}

async function wholeList<Item>(path: string, signal: AbortSignal): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await api<Page<Item>>(withQuery(path, { limit: 1000, cursor }), { signal });
    items.push(...page.items);
    cursor = page.next ?? undefined;
  } while (cursor !== undefined && items.length < MAX_ITEMS);
  return items;
}
