import type { Page } from '../../../../domain/paging.js';
import { api, type Call } from './api.js';
import { withQuery } from './router.js';

const MAX_CHOICES = 20_000;

/** The first page of a list with the items of all its pages. It stops once it has `enough` of them. */
export async function allPages<Answer extends Page<unknown>>(
  path: string,
  enough: number,
  call: Call,
): Promise<Answer> {
  const load = (cursor?: string): Promise<Answer> => api(withQuery(path, { limit: 1000, cursor }), call);
  const first = await load();
  const items = [...first.items];
  for (let { next } = first; next !== null && items.length < enough;) {
    const page = await load(next);
    items.push(...page.items);
    next = page.next;
  }
  return { ...first, items };
}

/** For choosing among. A registrar has hundreds of funds and distributors, where it has millions of lots. */
export async function wholeList<Item>(path: string, signal?: AbortSignal): Promise<Item[]> {
  return (await allPages<Page<Item>>(path, MAX_CHOICES, { signal })).items;
}
