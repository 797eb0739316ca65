import type { Distributor } from '../../../../domain/catalog/events.js';
import type { ProductView } from '../../../../ledger/products.js';
import { loadFunds } from './fund-names.js';
import { useLoad, type Loading } from './requests.js';
import { useSession } from './session.js';
import { wholeList } from './whole-list.js';

export function useFunds(): Loading<ProductView[]> {
  return useLoad('products', loadFunds);
}

/** A customer deals only at `direct`, and gets none. */
export function useDistributors(): Loading<Distributor[]> {
  const isStaff = useSession().may('readAll');
  return useLoad('distributors', async (signal) =>
    isStaff ? wholeList<Distributor>('distributors', signal) : [],
  );
}
