import type { Catalog } from '../../domain/catalog/catalog.js';
import { unavailable } from '../../ledger/errors.js';
import type { LedgerServices } from '../../ledger/services.js';

/** The catalog, if a trade could now be both decided and stored. */
export async function readyCatalog({ core, log }: LedgerServices): Promise<Catalog> {
  const catalog = await core.catalog();
  await log.checkWritable?.().catch((error: unknown) => Promise.reject(unavailable(error)));
  return catalog;
}
