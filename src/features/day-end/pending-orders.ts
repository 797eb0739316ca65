import { withFixings, type Catalog } from '../../domain/catalog/catalog.js';
import { dealingDayEvents, type DayToFix } from '../../domain/catalog/dealing-day.js';
import type { IsoDate } from '../../domain/dates.js';
import { isLedgerError, type LedgerError } from '../../domain/errors.js';
import { groupBy, slices } from '../../domain/slices.js';
import type { LedgerCore } from '../../ledger/core.js';
import type { StoppedAccount } from '../../stores/tables/queries/items.js';
import type { Tables } from '../../stores/tables/tables.js';

/** What fits one decision. */
const FUNDS_PER_DECISION = 4000;

export interface PendingOrder {
  readonly group_id: string;
  readonly customer_id: string;
  readonly trade_date: IsoDate;
}

export interface PendingWork {
  /** Each account's orders, by trade date and then as placed. */
  readonly accounts: ReadonlyMap<string, readonly PendingOrder[]>;
  readonly orders: number;
  readonly fundsByDate: Map<IsoDate, Set<string>>;
  /** Each may have orders that the tables do not know of. */
  readonly stopped: StoppedAccount[];
}

/** The tables only say where to look. Each account's stream decides what is really pending. */
export async function findPendingOrders(tables: Tables, through: IsoDate): Promise<PendingWork> {
  await tables.catchUpOn('risk');
  const due = (await tables.pendingOrders()).filter(({ trade_date }) => trade_date <= through);
  const fundsByDate = new Map<IsoDate, Set<string>>();
  for (const [date, orders] of groupBy(due, (order) => order.trade_date)) {
    const funds = orders.flatMap((order) => [order.from_product_id, order.to_product_id]);
    fundsByDate.set(date, new Set(funds.filter((id) => id !== null)));
  }
  const orders = due.map(({ group_id, customer_id, trade_date }) => ({ group_id, customer_id, trade_date }));
  const accounts = groupBy(orders, (order) => order.customer_id);
  return { accounts, orders: orders.length, fundsByDate, stopped: await tables.stoppedAccounts('risk') };
}

/** Why a fund's NAV history cannot be read, by product. */
export type DamagedFunds = ReadonlyMap<unknown, LedgerError>;

/** Each day's funds with their NAVs, newest day first. A fund whose history is damaged has none. */
export async function daysToFix(
  core: LedgerCore,
  fundsByDate: PendingWork['fundsByDate'],
  ratioOf: (date: IsoDate, productId: string) => string | undefined = () => undefined,
): Promise<{ days: DayToFix[]; damaged: DamagedFunds }> {
  const days: DayToFix[] = [];
  const damaged = new Map<string, LedgerError>();
  for (const date of [...fundsByDate.keys()].sort().reverse()) {
    const funds = [];
    for (const product_id of [...(fundsByDate.get(date) ?? [])].sort()) {
      const nav = await core
        .inspectNavs(product_id, (history) => history.get(date))
        .catch((error: unknown) => {
          if (!isLedgerError(error, 'STREAM_UNREADABLE')) throw error;
          return void damaged.set(product_id, error);
        });
      funds.push({ product_id, nav, ratio: ratioOf(date, product_id) });
    }
    for (const some of slices(funds, FUNDS_PER_DECISION)) days.push({ date, funds: some });
  }
  return { days, damaged };
}

/** A missing NAV asks for an import, which does not help where the history is damaged. */
export function trueCause(error: LedgerError, damaged: DamagedFunds): LedgerError {
  return (error.code === 'NAV_NOT_READY' && damaged.get(error.details.product_id)) || error;
}

/** The catalog as it would be once those days were fixed. */
export function withDaysFixed(catalog: Catalog, days: readonly DayToFix[]): Catalog {
  const fixings = days.flatMap((day) => dealingDayEvents(catalog, day));
  return withFixings(catalog, fixings);
}
