import { useState } from 'preact/hooks';
import type { Distributor } from '../../../../domain/catalog/events.js';
import { DIRECT } from '../../../../domain/units.js';
import type { ProductView } from '../../../../ledger/products.js';
import { DISTRIBUTOR_NAMES, FUND_NAMES, withId } from './known-names.js';
import { t } from './language.js';
import { useSession } from './session.js';
import { wholeList } from './whole-list.js';

// The names of funds and distributors serve every page. A list loads when an id turns up that it does not have.

let shell: { readonly redraw: () => void; readonly mayListDistributors: boolean } | undefined;

/** For the one component that holds every page. All of it is drawn again when names have come. */
export function useNames(): void {
  const [, setSeen] = useState({});
  shell = { redraw: () => setSeen({}), mayListDistributors: useSession().may('readAll') };
}

export async function loadFunds(signal?: AbortSignal): Promise<ProductView[]> {
  const funds = await wholeList<ProductView>('products', signal);
  for (const { product_id, name } of funds) learn(FUND_NAMES, product_id, name);
  return funds;
}

/** A customer deals only at `direct`, and gets none. */
export async function loadDistributors(signal?: AbortSignal): Promise<Distributor[]> {
  const distributors = shell?.mayListDistributors ? await wholeList<Distributor>('distributors', signal) : [];
  for (const { distributor_id, name } of distributors) learn(DISTRIBUTOR_NAMES, distributor_id, name);
  return distributors;
}

/** Each gives undefined until the name is known. */
export const fundName = lookUpIn(FUND_NAMES, loadFunds);
export const distributorName = lookUpIn(DISTRIBUTOR_NAMES, loadDistributors);

export function fundLabel(productId: string): string {
  return withId(fundName(productId), productId);
}

export function distributorLabel(id: string): string {
  return id === DIRECT ? t('Direct', '直销') : withId(distributorName(id), id);
}

function learn(names: Map<string, string>, id: string, name: string): void {
  if (names.get(id) === name) return;
  names.set(id, name);
  shell?.redraw();
}

function lookUpIn(
  names: ReadonlyMap<string, string>,
  load: () => Promise<unknown>,
): (id: string) => string | undefined {
  const sought = new Set<string>();
  let seeking: Promise<unknown> | undefined;
  return (id) => {
    if (!names.has(id) && !sought.has(id)) {
      sought.add(id);
      // If this fails, the id stands alone until a page loads the list.
      seeking ??= load()
        .catch(() => undefined)
        .finally(() => (seeking = undefined));
    }
    return names.get(id);
  };
}
