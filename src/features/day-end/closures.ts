import { isOpenOn } from '../../domain/catalog/calendar.js';
import type { Account } from '../../domain/account/account.js';
import type { Catalog, CatalogView } from '../../domain/catalog/catalog.js';
import { DEFAULT_POLICY } from '../../domain/policy.js';
import { addDays, dateOf, startOf, type IsoDate } from '../../domain/dates.js';
import { groupsOverClosures, isLateClosure } from '../../domain/kinds/trade/closures.js';
import { CONFIRMATIONS_KEPT_DAYS } from '../../domain/account/fold.js';
import { allItems } from '../../domain/paging.js';
import type { Caller } from '../../ledger/caller.js';
import type { TryCommand } from '../../ledger/dry-run.js';
import { ownerOf } from '../../ledger/groups.js';
import type { LedgerServices } from '../../ledger/services.js';
import { forEachHolding } from './holdings-run.js';
import { unlessItEndsTheRun } from './pending-orders.js';

const FOLLOW_CALENDAR = { type: 'FollowCalendar' } as const;

/** No order is dated further ahead, even over the longest holiday. */
const DAYS_AHEAD = 30;

/**
 * Moves the orders and lots that were dated by a day which has since been closed, and gives how many orders moved.
 * An account that cannot be moved now is left for the next run.
 */
export async function followClosures(services: LedgerServices, caller: Caller): Promise<number> {
  const { core, tables } = services;
  const catalog = await core.catalog();
  if (catalog.lateClosures.length === 0) return 0;
  await tables.catchUpOn('risk');
  const customers = new Set<string>();
  // An order that is still dated a closed day would never get a NAV, however long ago that day was.
  const pending = await tables.pendingOrders();
  for (const date of pending.dates.filter((each) => isLateClosure(catalog, each)))
    for (const order of pending.on(date)) customers.add(order.customer_id);
  const dates = tradeDatesOverClosures(catalog, dateOf(core.now()));
  for (const date of dates)
    for await (const groupId of allItems((page) => tables.ordersOfDay({ date, ...page })))
      customers.add(ownerOf(groupId));
  let moved = 0;
  const follow = async (customerId: string): Promise<void> => {
    for (const groupId of await core.inspect(customerId, (account, context) =>
      groupsOverClosures(account, context.catalog),
    ))
      if ((await core.execute(customerId, FOLLOW_CALENDAR, caller, groupId)).events.length > 0) moved++;
  };
  await core.pace(customers, (customerId) => follow(customerId).catch(unlessItEndsTheRun));
  // A reinvested dividend's lot is confirmed on the day after the ex-date.
  const paying = [...catalog.products.values()].filter(({ actions }) =>
    actions.some(({ kind, terms, ex_date }) => kind === 'dividend' && terms && dates.includes(ex_date)),
  );
  if (paying.length > 0) await tables.catchUpOn('core');
  for (const { id } of paying)
    await forEachHolding(
      services,
      id,
      ({ customer_id }) => follow(customer_id).catch(unlessItEndsTheRun),
      {},
    );
  return moved;
}

/** The same for one account in a dry run. */
export function tryFollowingClosures(attempt: TryCommand, account: Account, catalog: CatalogView): void {
  for (const groupId of groupsOverClosures(account, catalog)) {
    try {
      attempt(FOLLOW_CALENDAR, groupId);
    } catch (error) {
      unlessItEndsTheRun(error);
    }
  }
}

/**
 * A closure is looked at for as long as accounts remember its confirmations, so that a run completes what an import
 * left undone, and what an earlier run had to pass over.
 */
function tradeDatesOverClosures(catalog: Catalog, today: IsoDate): IsoDate[] {
  const dates = new Set<IsoDate>();
  const open = catalog.lateClosures.filter(
    ({ date }) => startOf(addDays(date, CONFIRMATIONS_KEPT_DAYS)) > catalog.fixedUntil,
  );
  const lag = open.length > 0 ? longestLag(catalog) : 0;
  for (const closure of open) {
    for (
      let [date, tradingDays] = [closure.date, 0];
      tradingDays < lag || date === closure.date;
      date = addDays(date, -1)
    ) {
      if (date <= addDays(today, DAYS_AHEAD)) dates.add(date);
      if (isOpenOn(catalog, date) !== false) tradingDays++;
    }
  }
  return [...dates];
}

/** The most trading days that any order has ever had to wait for its confirmation. */
function longestLag({ policies, products }: Catalog): number {
  let lag = DEFAULT_POLICY.CONVERT_CONFIRM_OFFSET_DAYS;
  for (const { value } of policies) lag = Math.max(lag, value.CONVERT_CONFIRM_OFFSET_DAYS);
  for (const { terms } of products.values())
    for (const { value } of terms) lag = Math.max(lag, value.confirm_days ?? 0);
  return lag;
}
