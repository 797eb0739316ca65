import { Failure } from '../../messages/failure.js';
import type { Decision } from '../decision.js';
import { say as forgery } from '../forgery-wording.js';
import { WatchlistHistory } from '../risk/watchlist-history.js';
import { partitionPoint } from '../sorted.js';
import { UndoLog } from '../undo-log.js';
import { emptyCatalog, type Catalog, type CatalogView, type Lookup } from './catalog.js';
import { correctsClock, evolveCatalog } from './fold.js';
import type { CatalogEvent } from './events.js';

type Changes<Key, Value> = Map<Key, { readonly revision: number; readonly value: Value | undefined }[]>;
type ChangesOf<Of> = Of extends { get(key: infer Key): infer Value }
  ? Changes<Key, NonNullable<Value>>
  : never;

/**
 * The catalog after each of its decisions. Every account walks through the years again, so each state is a
 * view of what changed when: reaching one costs a search, and keeping them all costs only the changes.
 */
export class CatalogTimeline {
  readonly latest = emptyCatalog();
  readonly #states = new Map<number, CatalogView>([[this.latest.revision, emptyCatalog()]]);
  readonly #products: ChangesOf<Catalog['products']> = new Map();
  readonly #fixedDays: ChangesOf<Catalog['fixedDays']> = new Map();
  readonly #closures: ChangesOf<Catalog['calendarYears']> = new Map();
  readonly #watchlist = new WatchlistHistory();

  /** A decision that cannot be applied throws, and still leaves a state, so that an audit can go on. */
  add(decision: Decision<CatalogEvent>): void {
    const revision = decision.revision + decision.events.length - 1;
    try {
      const corrected = correctsClock(this.latest, decision) ? [...this.latest.products.values()] : [];
      evolveCatalog(this.latest, decision, UndoLog.NONE);
      for (const product of corrected) keep(this.#products, product.id, revision, { ...product });
      for (const event of decision.events) this.#keepChanges(event, revision);
    } finally {
      this.#states.set(revision, {
        revision: this.latest.revision,
        policies: this.latest.policies,
        products: asOf(this.#products, revision),
        fixedDays: asOf(this.#fixedDays, revision),
        calendarYears: asOf(this.#closures, revision),
        lateClosures: this.latest.lateClosures,
        distributors: this.latest.distributors,
        watchlist: this.#watchlist.asOf(revision),
      });
    }
  }

  at(revision: number): CatalogView {
    const catalog = this.#states.get(revision);
    if (!catalog) throw new Failure(forgery.noRevision({ revision }));
    return catalog;
  }

  #keepChanges({ type, data }: CatalogEvent, revision: number): void {
    const { products, fixedDays, calendarYears } = this.latest;
    if (type === 'DealingDayFixed') keep(this.#fixedDays, data.date, revision, fixedDays.get(data.date));
    if (type === 'CalendarYearSet') keep(this.#closures, data.year, revision, calendarYears.get(data.year));
    if (type === 'WatchlistUpdated') this.#watchlist.add(data.entries, revision);
    const several = type === 'LatestNavsPublished' ? data.navs : type === 'DealingDayFixed' && data.funds;
    for (const change of several || [data]) {
      const product = 'product_id' in change ? products.get(change.product_id) : undefined;
      if (product) keep(this.#products, product.id, revision, { ...product });
    }
  }
}

function keep<Key, Value>(changes: Changes<Key, Value>, key: Key, revision: number, value?: Value): void {
  const list = changes.get(key) ?? [];
  if (list.push({ revision, value }) === 1) changes.set(key, list);
}

function asOf<Key, Value>(changes: Changes<Key, Value>, revision: number): Lookup<Key, Value> {
  return {
    get(key) {
      const list = changes.get(key) ?? [];
      return list[partitionPoint(list, (change) => change.revision <= revision) - 1]?.value;
    },
  };
}
