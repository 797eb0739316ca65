import { accountTime } from '../../domain/account/clock.js';
import { emptyAccount, type AccountState } from '../../domain/account/state.js';
import { catalogTime, emptyCatalog, type Catalog } from '../../domain/catalog/catalog.js';
import { evolveCatalog } from '../../domain/catalog/fold.js';
import type { CatalogEvent, NavEvent } from '../../domain/catalog/events.js';
import { emptyNavHistory, evolveNavHistory, type NavHistory } from '../../domain/catalog/nav-history.js';
import type { AnyEvent, Decision } from '../../domain/decision.js';
import { evolveAccount, type AccountEvent } from '../../domain/kinds/registry.js';
import { withLotsListed } from '../../domain/listed-lots.js';
import type { LongMap } from '../../domain/long-map.js';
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
   * copies would not know that their last decision may yet be completed.
   */
  readonly inSmallEvents?: (events: readonly AnyEvent[]) => AnyEvent[];
  /** The catalog's snapshot is saved by its follower instead. */
  readonly isSavedByWriter?: true;
  /** Its state is read outside the write path, where a page that has been deleted could not be made up for. */
  readonly isHandedOut?: true;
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
  isSavedByWriter: true,
  timeOf: accountTime,
  bytesOf: bytesOfAccount,
  cacheBytes: 320 * MIB,
};

function bytesOfAccount({ portfolio, surveillance, keys, records, exchange }: AccountState): number {
  let bytes =
    2500 +
    bytesOfMap(keys.revisions, 120) +
    bytesOfMap(records.openingLots, 400) +
    bytesOfMap(records.adjustments, 400) +
    bytesOfMap(records.alerts, 800) +
    bytesOfMap(records.freezes, 800) +
    (exchange ? 2 * bytesOfMap(exchange.answers, 140) : 0) +
    8 * surveillance.probeTimes.length +
    400 * portfolio.confirmations.size +
    800 * (surveillance.days.size + portfolio.pendingOrders.size);
  for (const { lots, changes, origins } of portfolio.positions.values())
    bytes += 800 + 150 * lots.entriesInMemory + 200 * changes.entriesInMemory + bytesOfMap(origins, 60);
  return bytes;
}

function bytesOfMap<Value extends NonNullable<unknown>>(
  { recent, saved }: LongMap<Value>,
  entryBytes: number,
): number {
  return entryBytes * (recent?.size ?? 0) + (saved?.bytesInMemory ?? 0);
}

export const catalogModel: StreamModel<Catalog, CatalogEvent> = {
  streamOf: () => CATALOG_STREAM,
  initialState: emptyCatalog,
  evolve: evolveCatalog,
  isHandedOut: true,
  timeOf: catalogTime,
  bytesOf: () => 1,
  cacheBytes: MIB,
};

export const navModel: StreamModel<NavHistory, NavEvent> = {
  streamOf: navStream,
  initialState: emptyNavHistory,
  evolve: evolveNavHistory,
  isSavedByWriter: true,
  timeOf: (_history, clock) => clock,
  bytesOf: ({ navs, cumulativeNavs, dividendsToDate }) =>
    600 + 100 * (navs.entriesInMemory + cumulativeNavs.entriesInMemory + dividendsToDate.entriesInMemory),
  cacheBytes: 64 * MIB,
};
