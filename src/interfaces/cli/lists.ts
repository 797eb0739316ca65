import type { Page } from '../../domain/paging.js';

/** All the pages of a list that is small enough to hold. */
export async function everyItem<Item>(
  list: (page: { cursor?: string; limit: number }) => Promise<Page<Item>>,
): Promise<Item[]> {
  const { allItems } = await import('../../domain/paging.js');
  const items: Item[] = [];
  for await (const item of allItems(list)) items.push(item);
  return items;
}
