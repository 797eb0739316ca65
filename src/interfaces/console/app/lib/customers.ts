import type { CustomerView } from '../../../../domain/kinds/customer/kind.js';
import type { Page } from '../../../../domain/paging.js';
import type { CustomerItem } from '../../../../stores/tables/queries/items.js';
import { api } from './api.js';
import { pauseForTyping, useGet, useLoad, type Loading } from './requests.js';
import { withQuery } from './router.js';

export function customerPath(customerId: string): string {
  return `customers/${encodeURIComponent(customerId)}`;
}

export function useCustomer(customerId: string | undefined): Loading<CustomerView> {
  return useGet(customerId === undefined ? undefined : customerPath(customerId));
}

/** The first that match. Those whose id or name is just that text come before the others. */
export async function searchCustomers(search: string, signal?: AbortSignal): Promise<CustomerItem[]> {
  return (await api<Page<CustomerItem>>(withQuery('customers', { search, limit: 20 }), { signal })).items;
}

export function useCustomerSearch(typed: string): Loading<CustomerItem[]> {
  return useLoad(typed || undefined, async (signal) => {
    await pauseForTyping();
    return searchCustomers(typed, signal);
  });
}
