import { z } from 'zod';
import type { Catalog } from '../../domain/catalog/catalog.js';
import { termsAt } from '../../domain/catalog/fund.js';
import { liveMoment } from '../../domain/catalog/versions.js';

export const namedFundsField = z
  .array(
    z.object({
      product_id: z.string(),
      name: z.string().nullable().describe("The fund's name. Null if the ledger has no such fund."),
      rows: z.int().describe('How many rows are about it.'),
    }),
  )
  .describe('The funds that the file was read as being about.');

export type NamedFunds = z.output<typeof namedFundsField>;

export function fundNameOf({ products }: Catalog, productId: string, now: number): string | null {
  const product = products.get(productId);
  return product ? termsAt(product, liveMoment(now)).name : null;
}

/** Counts a file's rows by fund. */
export class FundTally {
  readonly #rows = new Map<string, number>();

  add(productId: string | undefined): void {
    if (productId) this.#rows.set(productId, (this.#rows.get(productId) ?? 0) + 1);
  }

  named(nameOf: (productId: string) => string | null): NamedFunds {
    return Array.from(this.#rows, ([product_id, rows]) => ({ product_id, name: nameOf(product_id), rows }));
  }
}
