import type { Page } from '../../../../domain/paging.js';
import { api } from './api.js';
import { withQuery } from './router.js';

const MAX_ITEMS = 20_000;

/** For choosing among. A registrar has hundreds of funds and distributors, where it has millions of lots. */
export async function wholeList<Item>(path: string, signal?: AbortSignal): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await api<Page<Item>>(withQuery(path, { limit: 1000, cursor }), { signal });
    items.push(...page.items);
    cursor = page.next ?? undefined;
  } while (cursor !== undefined && items.length < MAX_ITEMS);
  return items;
}
