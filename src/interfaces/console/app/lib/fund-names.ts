import { useLayoutEffect, useState } from 'preact/hooks';
import type { ProductView } from '../../../../ledger/products.js';
import { wholeList } from './whole-list.js';

// One list of names serves every page. It loads again when a fund turns up that it does not have.

const names = new Map<string, string>();
const sought = new Set<string>();
const watchers = new Set<() => void>();
let seeking: Promise<unknown> | undefined;

export async function loadFunds(signal?: AbortSignal): Promise<ProductView[]> {
  const funds = await wholeList<ProductView>('products', signal);
  for (const { product_id, name } of funds) names.set(product_id, name);
  for (const redraw of watchers) redraw();
  return funds;
}

/** Gives a fund's name, or undefined until that is known. */
export function useFundName(): (productId: string) => string | undefined {
  const [, setSeen] = useState({});
  useLayoutEffect(() => {
    const redraw = (): void => setSeen({});
    watchers.add(redraw);
    return () => void watchers.delete(redraw);
  }, []);
  return nameOf;
}

/** Gives a fund's name with its id, for use in a sentence, a title or a choice. */
export function useFundLabel(): (productId: string) => string {
  const name = useFundName();
  return (productId) => [name(productId), productId].filter(Boolean).join(' · ');
}

function nameOf(productId: string): string | undefined {
  if (!names.has(productId) && !sought.has(productId)) {
    sought.add(productId);
    // If this fails, the id stands alone until a page loads the funds.
    seeking ??= loadFunds()
      .catch(() => undefined)
      .finally(() => (seeking = undefined));
  }
  return names.get(productId);
}
