import { isDeepStrictEqual } from 'node:util';
import type { ImportContext } from './plan.js';
import type { Problems } from './sheet/index.js';

export interface Numbered {
  readonly row: number;
}

/**
 * The first row for each key. A later one that says the same is passed over, unless rows are shares, where
 * it might be meant to count twice. Any other is a problem.
 */
export function distinctRows<Row extends Numbered>(
  rows: readonly Row[],
  column: keyof Row & string,
  problems: Problems,
  copies: 'pass over' | 'refuse',
): Row[] {
  const firsts = new Map<unknown, Row>();
  for (const row of rows) {
    const first = firsts.get(row[column]);
    if (!first) firsts.set(row[column], row);
    else if (copies === 'refuse')
      problems.add(row.row, column, `repeats row ${first.row}. Remove or merge one`);
    else if (!isDeepStrictEqual({ ...row, row: 0 }, { ...first, row: 0 })) {
      problems.add(row.row, column, `repeats row ${first.row} with other values. Remove one`);
    }
  }
  return [...firsts.values()];
}

export function isKnownProduct(
  productId: string,
  row: number,
  { catalog, problems }: ImportContext,
): boolean {
  if (catalog.products.has(productId)) return true;
  problems.add(row, 'product_id', `there is no product ${productId}. Check the id, or import products first`);
  return false;
}
