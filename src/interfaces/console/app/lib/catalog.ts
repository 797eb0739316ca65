import type { Distributor } from '../../../../domain/catalog/events.js';
import type { ProductView } from '../../../../ledger/products.js';
import { loadDistributors, loadFunds } from './names.js';
import { useLoad, type Loading } from './requests.js';

export function useFunds(): Loading<ProductView[]> {
  return useLoad('products', loadFunds);
}

export function useDistributors(): Loading<Distributor[]> {
  return useLoad('distributors', loadDistributors);
}
