import { useLayoutEffect, useState } from 'preact/hooks';
import type { ProductView } from '../../../../ledger/products.js';
import { FUND_NAMES, fundLabel } from './known-funds.js';
import { wholeList } from './whole-list.js';

// One list of names serves every page. It loads again when a fund turns up that it does not have.

const sought = new Set<string>();
const watchers = new Set<() => void>();
let seeking: Promise<unknown> | undefined;

export async function loadFunds(signal?: AbortSignal): Promise<ProductView[]> {
  const funds = await wholeList<ProductView>('products', signal);
  for (const { product_id, name } of funds) FUND_NAMES.set(product_id, name);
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

/** Gives a fund's label, and loads its name if need be. */
export function useFundLabel(): (productId: string) => string {
  const name = useFundName();
  return (productId) => fundLabel(productId, name(productId));
}

function nameOf(productId: string): string | undefined {
  if (!FUND_NAMES.has(productId) && !sought.has(productId)) {
    sought.add(productId);
    // If this fails, the id stands alone until a page loads the funds.
    seeking ??= loadFunds()
      .catch(() => undefined)
      .finally(() => (seeking = undefined));
  }
  return FUND_NAMES.get(productId);
}
