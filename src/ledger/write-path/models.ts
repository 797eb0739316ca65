import { emptyAccount, type AccountState } from '../../domain/account/account.js';
import { accountTime } from '../../domain/account/clock.js';
import { catalogTime, emptyCatalog, type Catalog } from '../../domain/catalog/catalog.js';
import { evolveCatalog } from '../../domain/catalog/fold.js';
import type { CatalogEvent, NavEvent } from '../../domain/catalog/events.js';
import { evolveNavHistory, NavHistory } from '../../domain/catalog/nav-history.js';
import type { AnyEvent, Decision } from '../../domain/decision.js';
import { evolveAccount, type AccountEvent } from '../../domain/kinds/registry.js';
import { withLotsListed } from '../../domain/listed-lots.js';
import { accountStream, CATALOG_STREAM, navStream } from '../../domain/streams.js';
import type { UndoLog } from '../../domain/undo-log.js';

const MIB = 1024 * 1024;

/** One kind of stream: how it is named and folded, and how much of it to keep in memory. */
export interface StreamModel<State, Event> {
  streamOf(subject: string): string;
  initialState(subject: string): State;
  evolve(state: State, decision: Decision<Event>, undo: UndoLog): void;
  /**
   * Only if a decision may span several appends: the smaller events to store it as. The catalog's may not, since its
   * snapshots and copies would not know that their last decision may yet be completed.
   */
  readonly inSmallEvents?: (events: readonly AnyEvent[]) => AnyEvent[];
  /** The time of the next decision, given this node's clock. */
  timeOf(state: State, clock: number): number;
  /** An estimate of the heap that a state takes. */
  bytesOf(state: State): number;
  readonly cacheBytes: number;
}

export const accountModel: StreamModel<AccountState, AccountEvent> = {
  streamOf: accountStream,
  initialState: emptyAccount,
  evolve: evolveAccount,
  inSmallEvents: withLotsListed,
  timeOf: accountTime,
  bytesOf: (account) =>
    3000 +
    280 * (account.keys.revisions.size + (account.exchange?.answers.size ?? 0)) +
    200 * timingsIn(account) +
    400 *
      (account.portfolio.confirmations.size +
        2 * account.surveillance.days.size +
        account.records.openingLots.size +
        account.records.adjustments.size) +
    800 *
      (account.portfolio.positions.size +
        account.records.alerts.size +
        account.portfolio.pendingOrders.size +
        account.records.freezes.size),
  cacheBytes: 320 * MIB,
};

function timingsIn({ portfolio }: AccountState): number {
  let count = 0;
  for (const { changes } of portfolio.positions.values()) count += changes.length;
  return count;
}

export const catalogModel: StreamModel<Catalog, CatalogEvent> = {
  streamOf: () => CATALOG_STREAM,
  initialState: emptyCatalog,
  evolve: evolveCatalog,
  timeOf: catalogTime,
  bytesOf: () => 1,
  cacheBytes: MIB,
};

export const navModel: StreamModel<NavHistory, NavEvent> = {
  streamOf: navStream,
  initialState: () => new NavHistory(),
  evolve: evolveNavHistory,
  timeOf: (_history, clock) => clock,
  bytesOf: (history) =>
    300 + 100 * (history.size + history.cumulativeNavs.size + history.dividendsToDate.size),
  cacheBytes: 64 * MIB,
};
