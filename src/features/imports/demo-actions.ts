import { recordedNav } from '../../domain/catalog/nav-history.js';
import { finishingEvents, recordingEvents } from '../../domain/catalog/actions.js';
import type { Catalog } from '../../domain/catalog/catalog.js';
import type { IsoDate } from '../../domain/dates.js';
import { DIRECT } from '../../domain/units.js';
import type { Caller } from '../../ledger/caller.js';
import type { LedgerCore } from '../../ledger/core.js';
import { commandFor } from '../day-end/actions.js';

/** The only holder of the two funds. */
const HOLDER = { customer_id: 'CUST-1009', distributor_id: DIRECT };

const ACTIONS = [
  { productId: 'PROD-202108', kind: 'dividend' },
  { productId: 'PROD-160120', kind: 'split' },
] as const;

/** A demo that an earlier release loaded has neither fund, and is left as it is. */
export function awaitsDemoActions({ products }: Catalog): boolean {
  return ACTIONS.some(
    ({ productId }) => products.has(productId) && !products.get(productId)?.actions[0]?.isFinished,
  );
}

/** A day-end run would also fix the day for every other fund, and would have to wait for the tables. */
export async function runDemoActions(core: LedgerCore, ex_date: IsoDate, caller: Caller): Promise<void> {
  for (const { productId, kind } of ACTIONS) {
    const nav = await core.inspectNavs(productId, (history) => recordedNav(history, ex_date));
    await core.changeCatalog(caller, (catalog) => recordingEvents(catalog, productId, ex_date, nav));
    const [command, groupId] = commandFor({ productId, kind, ex_date, reopens: false }, HOLDER);
    await core.execute(HOLDER.customer_id, command, caller, groupId);
    await core.changeCatalog(caller, (catalog) => finishingEvents(catalog, productId, ex_date));
  }
}
