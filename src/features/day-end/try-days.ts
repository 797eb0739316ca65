import { positionsIn, type Account } from '../../domain/account/account.js';
import type { Catalog } from '../../domain/catalog/catalog.js';
import type { IsoDate } from '../../domain/dates.js';
import { askedBy, type Asked } from '../../domain/kinds/trade/requests.js';
import { groupBy } from '../../domain/slices.js';
import type { Caller } from '../../ledger/caller.js';
import type { TryCommand } from '../../ledger/dry-run.js';
import type { LedgerServices } from '../../ledger/services.js';
import type { Abortable } from '../../process/abortable.js';
import type { HoldingItem, PendingOrderItem } from '../../stores/tables/queries/items.js';
import { hasNav, tryAction, type OnAction, type PlannedAction } from './actions.js';
import { tryFollowingClosures } from './closures.js';
import { forEachHolding, holdingWaits, type HoldingAttempt } from './holdings-run.js';
import { ordersDue, tryConfirming, waiting, type Attempt, type PendingWork } from './pending-orders.js';

/** A day, with what goes ex on it, and the catalog as it will be once both are recorded. */
export interface DayToTry {
  readonly date: IsoDate;
  readonly actions: readonly PlannedAction[];
  readonly catalog: Catalog;
}

export type TriedOrder = Attempt & { readonly asked: Asked };
type TriedAction = readonly [PlannedAction, HoldingAttempt];

interface Trial extends Abortable {
  readonly caller: Caller;
  readonly onOrder: (tried: TriedOrder) => void;
  /** Without it, an action is tried only on the accounts that have orders. */
  readonly onAction?: OnAction | undefined;
}

/** Tries the days' actions and orders, one account at a time, and stores nothing. */
export async function tryDays(
  services: LedgerServices,
  work: PendingWork,
  days: readonly DayToTry[],
  { caller, signal, onOrder, onAction }: Trial,
): Promise<void> {
  const { core } = services;
  const through = days.at(-1)?.date ?? '';
  const planned = days.flatMap(({ actions, catalog }) =>
    actions.filter(hasNav).map((action) => ({ action, catalog })),
  );
  /** The accounts whose actions are tried along with their orders. */
  const withOrders = new Set<string>();
  const note = (tried: TriedOrder | TriedAction): void =>
    'order' in tried ? onOrder(tried) : onAction?.(...tried);
  const tryAccount = (attempt: TryCommand, account: Account): (TriedOrder | TriedAction)[] =>
    days.flatMap((day, index) => {
      const actions = startDay(attempt, account, day, index === 0);
      const orders = ordersDue(account, days[index - 1]?.date ?? '', day.date).map(
        ([order, { request }]) => ({
          ...tryConfirming(attempt, order, day.catalog),
          asked: askedBy(request),
        }),
      );
      return [...actions, ...orders];
    });
  const unread = (orders: readonly PendingOrderItem[], error: unknown): TriedOrder[] =>
    orders.map((order) => ({ ...waiting(order, error), asked: order }));
  await core.pace(
    work.orders.byCustomer(through),
    ([customerId, orders]) => {
      if (onAction && planned.length > 0) withOrders.add(customerId);
      return core.dryRun(customerId, caller, tryAccount).catch((error: unknown) => unread(orders, error));
    },
    {
      weightOf: ([, orders]) => orders.length,
      accountOf: ([customerId]) => customerId,
      onResult: (tried) => tried.forEach(note),
      signal,
    },
  );
  if (!onAction) return;

  for (const [productId, own] of groupBy(planned, ({ action }) => action.productId)) {
    const tryHolding = async (holding: HoldingItem): Promise<TriedAction[]> =>
      withOrders.has(holding.customer_id)
        ? []
        : core
            .dryRun(holding.customer_id, caller, (attempt) =>
              own.map(({ action, catalog }): TriedAction => [
                action,
                tryAction(attempt, action, holding, catalog),
              ]),
            )
            .catch((error: unknown) =>
              own.map(({ action }): TriedAction => [action, holdingWaits(holding, error)]),
            );
    await forEachHolding(services, productId, tryHolding, {
      onResult: (tried) => tried.forEach(note),
      signal,
    });
  }
}

/** What comes before a day's orders: on the first, the moves that a closure asks for, and then what goes ex. */
export function startDay(
  attempt: TryCommand,
  account: Account,
  { actions, catalog }: DayToTry,
  isFirst: boolean,
): TriedAction[] {
  if (isFirst) tryFollowingClosures(attempt, account, catalog);
  return actions.filter(hasNav).flatMap((action) =>
    positionsIn(account, action.productId).map(({ distributorId }): TriedAction => {
      const holding = { customer_id: account.customerId, distributor_id: distributorId };
      return [action, tryAction(attempt, action, holding, catalog)];
    }),
  );
}
