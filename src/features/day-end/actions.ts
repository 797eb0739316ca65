import type { Action } from '../../domain/catalog/action-list.js';
import { actionOn, finishingEvents, recordingEvents } from '../../domain/catalog/actions.js';
import { productOf, type Catalog } from '../../domain/catalog/catalog.js';
import type { IsoDate } from '../../domain/dates.js';
import { holdingGroupIdOf } from '../../domain/ids.js';
import type { Command } from '../../domain/kinds/registry.js';
import { compareText } from '../../domain/sorted.js';
import type { Nav } from '../../domain/units.js';
import type { Caller } from '../../ledger/caller.js';
import type { TryCommand } from '../../ledger/dry-run.js';
import type { LedgerServices } from '../../ledger/services.js';
import type { HoldingItem } from '../../stores/tables/queries/items.js';
import type { PendingOrders } from '../../stores/tables/queries/pending-orders.js';
import { forEachHolding, holdingWaits, type Awaited, type HoldingAttempt } from './holdings-run.js';
import { findWorkOfRun, type PendingWork } from './pending-orders.js';

/** A dividend or a split that a run is to give. */
export interface OpenAction extends Pick<Action, 'kind' | 'ex_date'> {
  readonly productId: string;
  /** It was finished, and an order from before its ex-date has turned up since. */
  readonly reopens: boolean;
}

/** With the NAV that it is recorded on. It has none while it waits for that, or for an earlier action. */
export interface PlannedAction extends OpenAction {
  readonly nav: Nav | undefined;
}

export function hasNav({ nav }: PlannedAction): boolean {
  return nav !== undefined;
}

export type OnAction = (action: PlannedAction, attempt: HoldingAttempt) => void;

/** Those that have gone ex by a date and are not finished. A run for the ex-date itself looks at every holding again. */
export function openActions({ products }: Catalog, date: IsoDate, orders: PendingOrders): OpenAction[] {
  const open = [...products.values()].flatMap(({ id: productId, actions }) => {
    const earliest = orders.firstDates.get(productId);
    return actions.flatMap(({ kind, ex_date, isFinished = false }) => {
      const reopens = isFinished && earliest !== undefined && earliest < ex_date;
      return ex_date === date || (ex_date < date && (!isFinished || reopens))
        ? [{ productId, kind, ex_date, reopens }]
        : [];
    });
  });
  return open.sort((a, b) => compareText(a.productId, b.productId));
}

export function tryAction(
  attempt: TryCommand,
  action: PlannedAction,
  holding: HoldingItem,
  assumed: Catalog,
): HoldingAttempt {
  try {
    return { ...holding, events: attempt(...commandFor(action, holding), assumed) };
  } catch (error) {
    return holdingWaits(holding, error);
  }
}

/** Before the orders that they wait for are confirmed, so that a run which is killed after those leaves them open. */
export async function reopenActions(
  { core }: LedgerServices,
  actions: readonly PlannedAction[],
  caller: Caller,
): Promise<void> {
  for (const { productId, ex_date, nav, reopens } of actions)
    if (reopens)
      await core.changeCatalog(caller, (catalog) => recordingEvents(catalog, productId, ex_date, nav));
}

/** Records the actions of one ex-date, and gives each to the holdings. */
export async function giveActions(
  services: LedgerServices,
  actions: readonly PlannedAction[],
  awaited: Awaited,
  caller: Caller,
  onAction: OnAction,
): Promise<void> {
  const recorded: PlannedAction[] = [];
  for (const action of actions.filter(hasNav))
    if (await recordAction(services, action, caller)) recorded.push(action);
  if (!recorded[0]) return;
  // Asked first: an earlier order that is confirmed from here on may open a holding that the pages have passed.
  const work = await findWorkOfRun(services.tables, recorded[0].ex_date);
  for (const action of recorded) await giveAction(services, action, work, awaited, caller, onAction);
}

/** Says whether it is recorded now. It may have been withdrawn since the run was planned. */
async function recordAction(
  { core }: LedgerServices,
  { productId, kind, ex_date, nav }: PlannedAction,
  caller: Caller,
): Promise<boolean> {
  await core.changeCatalog(caller, (catalog) => {
    const stored = actionOn(productOf(catalog, productId), ex_date);
    return stored?.kind === kind && !stored.terms ? recordingEvents(catalog, productId, ex_date, nav) : [];
  });
  const recorded = actionOn(productOf(await core.catalog(), productId), ex_date);
  return recorded?.kind === kind && recorded.terms !== undefined;
}

/** Gives it to every holding that can have it, and marks it finished if none waits. */
async function giveAction(
  services: LedgerServices,
  action: PlannedAction,
  work: PendingWork,
  awaited: Awaited,
  caller: Caller,
  onAction: OnAction,
): Promise<void> {
  const { core } = services;
  const { productId, ex_date } = action;
  let isWhole = canFinish(action, work);
  const note = (attempt: HoldingAttempt | undefined): void => {
    if (attempt && 'waits' in attempt) isWhole = false;
    if (attempt) onAction(action, attempt);
  };
  const give = async (holding: HoldingItem): Promise<HoldingAttempt | undefined> => {
    if (awaited.has(productId, holding)) return undefined;
    const [command, groupId] = commandFor(action, holding);
    return core.execute(holding.customer_id, command, caller, groupId).then(
      ({ events }) => ({ ...holding, events }),
      (error: unknown) => holdingWaits(holding, error),
    );
  };
  for (const attempt of awaited.in(productId)) note(attempt);
  await forEachHolding(services, productId, give, { onResult: note });
  if (isWhole) await core.changeCatalog(caller, (catalog) => finishingEvents(catalog, productId, ex_date));
}

export function commandFor(
  { productId, kind, ex_date: exDate }: OpenAction,
  holding: HoldingItem,
): [Command, groupId: string] {
  const place = { productId, distributorId: holding.distributor_id };
  const type = kind === 'dividend' ? 'PayDividend' : 'SplitShares';
  return [{ type, place, exDate }, holdingGroupIdOf(kind, holding.customer_id, place, exDate)];
}

/** Not before the earlier orders are confirmed, nor while a stopped account may hold shares that no table lists. */
export function canFinish(
  { productId, ex_date }: OpenAction,
  { orders, stopped }: Pick<PendingWork, 'orders' | 'stopped'>,
): boolean {
  return stopped.length === 0 && (orders.firstDates.get(productId) ?? ex_date) >= ex_date;
}
