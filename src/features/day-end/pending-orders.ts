import type { Account } from '../../domain/account/account.js';
import type { CatalogView } from '../../domain/catalog/catalog.js';
import type { IsoDate } from '../../domain/dates.js';
import { LedgerError, type ErrorCode } from '../../domain/errors.js';
import type { AccountEvent } from '../../domain/kinds/registry.js';
import type { Order } from '../../domain/kinds/trade/events.js';
import { inTurn } from '../../domain/kinds/trade/evolve.js';
import type { TryCommand } from '../../ledger/dry-run.js';
import type { StoppedAccount } from '../../stores/tables/queries/items.js';
import type { PendingOrders } from '../../stores/tables/queries/pending-orders.js';
import type { Tables } from '../../stores/tables/tables.js';

export const CONFIRM = { type: 'ConfirmOrder' } as const;

/** These are about the ledger and not about one order, so they end the run. Running it again goes on from there. */
const ENDS_THE_RUN = new Set<ErrorCode>(['LEDGER_UNAVAILABLE', 'OUTCOME_UNKNOWN', 'POLICY_MISMATCH']);

export interface PendingOrder {
  readonly group_id: string;
  readonly customer_id: string;
  readonly trade_date: IsoDate;
}

export interface PendingWork {
  readonly orders: PendingOrders;
  /** Each may have orders that the tables do not know of. */
  readonly stopped: StoppedAccount[];
}

/** An order, and the reason why it stays pending. */
export interface Waiting {
  readonly order: PendingOrder;
  readonly waits: LedgerError;
}

/** What trying to confirm an order gave. */
export type Attempt = Waiting | { readonly order: PendingOrder; readonly events: readonly AccountEvent[] };

/** The tables only say where to look. Each account's stream decides what is really pending. */
export async function findPendingOrders(tables: Tables, through: IsoDate): Promise<PendingWork> {
  await tables.catchUpOn('risk');
  return { orders: await tables.pendingOrders(through), stopped: await tables.stoppedAccounts('risk') };
}

/** For a run that also reads holdings: an account is stopped if the core tables have set it aside, too. */
export async function findWorkOfRun(tables: Tables, through: IsoDate): Promise<PendingWork> {
  const work = await findPendingOrders(tables, through);
  await tables.catchUpOn('core');
  const stopped = [...work.stopped, ...(await tables.stoppedAccounts('core'))];
  return { ...work, stopped: [...new Map(stopped.map((each) => [each.customer_id, each])).values()] };
}

export function referenceTo({ group_id, customer_id, trade_date }: PendingOrder): PendingOrder {
  return { group_id, customer_id, trade_date };
}

/** An account's pending orders that are dated after one day and through another, in their turn. */
export function ordersDue(
  { customerId, portfolio }: Account,
  after: IsoDate,
  through: IsoDate,
): [PendingOrder, Order][] {
  return [...portfolio.pendingOrders]
    .filter(([, { trade_date }]) => after < trade_date && trade_date <= through)
    .sort(([, a], [, b]) => inTurn(a, b))
    .map(([group_id, order]) => [{ group_id, customer_id: customerId, trade_date: order.trade_date }, order]);
}

export function tryConfirming(attempt: TryCommand, order: PendingOrder, assumed: CatalogView): Attempt {
  try {
    return { order, events: attempt(CONFIRM, order.group_id, assumed) };
  } catch (error) {
    return waiting(order, error);
  }
}

/** Throws an error that ends the run. */
export function waiting(order: PendingOrder, error: unknown): Waiting {
  return { order: referenceTo(order), waits: unlessItEndsTheRun(error) };
}

export function unlessItEndsTheRun(error: unknown): LedgerError {
  if (!(error instanceof LedgerError) || ENDS_THE_RUN.has(error.code)) throw error;
  return error;
}
