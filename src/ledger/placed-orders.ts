import { productOf } from '../domain/catalog/catalog.js';
import { firstOrderEvents } from '../domain/catalog/changes.js';
import { LedgerError } from '../domain/errors.js';
import type { AccountEvent } from '../domain/kinds/registry.js';
import type { Order } from '../domain/kinds/trade/events.js';
import { productsOf } from '../domain/kinds/trade/requests.js';
import type { Caller } from './caller.js';
import type { Executed, LedgerCore } from './core.js';

/**
 * What follows once an order is stored. It gives any further events of the order's group. A failure here must not
 * report the order as lost, and the next order or the next run makes up for it.
 */
export function afterPlacing(
  core: LedgerCore,
): (placed: Executed, caller: Caller) => Promise<readonly AccountEvent[]> {
  const dealingByOrders = new Set<string>();

  async function followUp(
    { subject, groupId, events }: Executed,
    caller: Caller,
  ): Promise<readonly AccountEvent[]> {
    const { request, trade_date } = events[0]?.data as Order;
    const funds = productsOf(request);
    if (!funds.every((id) => dealingByOrders.has(id))) {
      await core.changeCatalog(caller, (catalog) => firstOrderEvents(catalog, funds));
      for (const id of funds) dealingByOrders.add(id);
    }
    if (request.applied_at === undefined) return [];
    // A run looks for orders after it has fixed their day. If it fixed this day meanwhile, it may have looked too early.
    const catalog = await core.catalog();
    if (funds.some((id) => productOf(catalog, id).fixedThrough < trade_date)) return [];
    // Only a run gives the holding a dividend or a split that has to follow the order.
    if (
      funds.some((id) =>
        productOf(catalog, id).actions.some((each) => each.terms && each.ex_date > trade_date),
      )
    )
      return [];
    return (await core.execute(subject, { type: 'ConfirmOrder' }, caller, groupId)).events;
  }

  return (placed, caller) =>
    followUp(placed, caller).catch((error: unknown) => {
      if (error instanceof LedgerError) return [];
      throw error;
    });
}
