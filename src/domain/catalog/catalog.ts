import { dateOf, isWeekend, laterOf, type IsoDate } from '../dates.js';
import type { DataOf, Decision } from '../decision.js';
import { LedgerError } from '../errors.js';
import { DEFAULT_POLICY, type Policy } from '../policy.js';
import type { NameMatch } from '../risk/names/matcher.js';
import { follows } from '../rules-version.js';
import { UndoLog } from '../undo-log.js';
import { withAction, type Action } from './action-list.js';
import { cutOffOf, type CalendarYear } from './calendar.js';
import { ONLY_DIRECT, type Distributors } from './distributors.js';
import type {
  CatalogEvent,
  HolderType,
  DatedNav,
  DealingTerms,
  ProductTerms,
  RedemptionTier,
  SubscriptionTier,
  WatchlistEntry,
} from './events.js';
import { withIncome, type IncomeRows } from './income-rows.js';
import { completeTerms, OPTIONAL_TERMS } from './terms.js';
import { inForce, madeBy, withVersion, type Moment, type Version } from './versions.js';

type RedemptionFees = readonly Version<readonly RedemptionTier[]>[];

export interface Product {
  readonly id: string;
  terms: readonly Version<ProductTerms>[];
  /** By the day of a dated version: the terms in which it follows the version before it. */
  readonly keptTerms: Map<IsoDate, readonly (keyof ProductTerms)[]>;
  redemptionFees: RedemptionFees;
  /** The schedules that only one type of holder gets. */
  holderFees: Readonly<Partial<Record<HolderType, RedemptionFees>>>;
  subscriptionFees: readonly Version<readonly SubscriptionTier[]>[];
  latestNav: DatedNav | undefined;
  /** Its last fixed dealing day, or '' before the first. No order can be dated on or before it any more. */
  fixedThrough: IsoDate;
  dealsByOrders: boolean;
  /** By ex-date. */
  actions: readonly Action[];
  income: IncomeRows;
  /** The date of its last carry, or '' before the first. */
  carriedThrough: IsoDate;
}

/** A trading day that was closed while it was still to come, so that orders and lots may have been dated by it. */
export interface LateClosure {
  readonly date: IsoDate;
  /** Of the catalog event that closed it. */
  readonly revision: number;
}

export interface FixedDay extends DealingTerms {
  /** Terms recorded after this catalog revision do not reach the day's orders. */
  readonly revision: number;
  /** The years that the calendar had then. */
  readonly calendarYears: ReadonlyMap<number, CalendarYear>;
}

export type Lookup<Key, Value> = Pick<ReadonlyMap<Key, Value>, 'get'>;
export type Watchlist = ReadonlyMap<string, WatchlistEntry>;
export type PastWatchlist = (name: string, threshold: string, rulesVersion: number) => readonly NameMatch[];

/** All that a decision on an account may read besides the account. It lists nothing, so a past state needs no copy. */
export interface CatalogView {
  readonly revision: number;
  readonly policies: readonly Version<Policy>[];
  readonly products: Lookup<string, Product>;
  readonly fixedDays: Lookup<IsoDate, ReadonlyMap<string, FixedDay>>;
  readonly calendarYears: Lookup<number, CalendarYear>;
  readonly lateClosures: readonly LateClosure[];
  readonly distributors: Distributors;
  readonly watchlist: Watchlist | PastWatchlist;
}

export interface Catalog extends CatalogView {
  /** Of the last event applied. */
  revision: number;
  /** When it last changed, in epoch milliseconds. */
  changedAt: number;
  /** The cut-off of the latest dealing day that is fixed. */
  fixedUntil: number;
  policies: readonly Version<Policy>[];
  readonly products: Map<string, Product>;
  readonly fixedDays: Map<IsoDate, ReadonlyMap<string, FixedDay>>;
  readonly calendarYears: Map<number, CalendarYear>;
  lateClosures: readonly LateClosure[];
  distributors: Distributors;
  /** Replaced on every change, so that an index of it can be kept by identity. */
  watchlist: Watchlist;
  certificateSalt?: string;
}

export function emptyCatalog(): Catalog {
  return {
    revision: -1,
    changedAt: -Infinity,
    fixedUntil: -Infinity,
    policies: [],
    products: new Map(),
    fixedDays: new Map(),
    calendarYears: new Map(),
    lateClosures: [],
    distributors: ONLY_DIRECT,
    watchlist: new Map(),
  };
}

/** The time of the catalog's next decision. A slow clock must not file a change under a day that is fixed. */
export function catalogTime({ fixedUntil }: Catalog, clock: number): number {
  return Math.max(clock, fixedUntil + 1);
}

/** Whether a decision shows that earlier changes bear a time which had not come. The later change has to win. */
export function correctsClock(catalog: Catalog, { at, rulesVersion }: Decision<CatalogEvent>): boolean {
  return Date.parse(at) < catalog.changedAt && follows(rulesVersion, 'catalogCorrectsClocks');
}

export function evolveCatalog(catalog: Catalog, decision: Decision<CatalogEvent>, undo: UndoLog): void {
  const time = Date.parse(decision.at);
  if (correctsClock(catalog, decision)) bringChangesBack(catalog, time, undo);
  else undo.assign(catalog, 'changedAt', Math.max(catalog.changedAt, time));
  decision.events.forEach((event, index) => apply(catalog, event, decision.revision + index, time, undo));
  updateWatchlist(catalog, decision.events, undo);
  undo.assign(catalog, 'revision', decision.revision + decision.events.length - 1);
}

/** A copy with the events of a day-end run applied. */
export function withAssumed(catalog: Catalog, events: readonly CatalogEvent[]): Catalog {
  const products = new Map(Array.from(catalog.products, ([id, product]) => [id, { ...product }]));
  const assumed = { ...catalog, products, fixedDays: new Map(catalog.fixedDays) };
  for (const event of events) apply(assumed, event, ++assumed.revision, catalog.changedAt, UndoLog.NONE);
  return assumed;
}

function bringChangesBack(catalog: Catalog, now: number, undo: UndoLog): void {
  undo.assign(catalog, 'changedAt', now);
  undo.assign(catalog, 'policies', madeBy(now, catalog.policies));
  for (const product of catalog.products.values()) {
    undo.assign(product, 'terms', madeBy(now, product.terms));
    undo.assign(product, 'redemptionFees', madeBy(now, product.redemptionFees));
    const holderFees = Object.entries(product.holderFees).map(
      ([type, fees]) => [type, madeBy(now, fees)] as const,
    );
    undo.assign(product, 'holderFees', Object.fromEntries(holderFees));
    undo.assign(product, 'subscriptionFees', madeBy(now, product.subscriptionFees));
  }
}

function apply(catalog: Catalog, event: CatalogEvent, revision: number, time: number, undo: UndoLog): void {
  const { type, data } = event;
  switch (type) {
    case 'PolicyRecorded': {
      const effective = { effective_from: null, applies_from: data.applies_from };
      return undo.assign(
        catalog,
        'policies',
        withVersion(catalog.policies, data.policy, effective, revision),
      );
    }
    case 'ProductTermsSet': {
      const product = catalog.products.get(data.product_id) ?? newProduct(data.product_id);
      undo.set(catalog.products, product.id, product);
      const kept = OPTIONAL_TERMS.filter((name) => data.kept?.includes(name) || !(name in data.terms));
      if (data.effective_from !== null) undo.set(product.keptTerms, data.effective_from, kept);
      return undo.assign(
        product,
        'terms',
        withVersion(product.terms, completeTerms(data.terms), data, revision),
      );
    }
    case 'RedemptionFeesSet': {
      const product = productOf(catalog, data.product_id);
      const { holderFees, redemptionFees } = product;
      const added = (fees: RedemptionFees = []): RedemptionFees =>
        withVersion(fees, data.tiers, data, revision);
      return data.holder_type
        ? undo.assign(product, 'holderFees', {
            ...holderFees,
            [data.holder_type]: added(holderFees[data.holder_type]),
          })
        : undo.assign(product, 'redemptionFees', added(redemptionFees));
    }
    case 'SubscriptionFeesSet': {
      const product = productOf(catalog, data.product_id);
      const versions = withVersion(product.subscriptionFees, data.tiers, data, revision);
      return undo.assign(product, 'subscriptionFees', versions);
    }
    case 'LatestNavsPublished':
      for (const nav of data.navs) undo.assign(productOf(catalog, nav.product_id), 'latestNav', nav);
      return;
    case 'DealingDayFixed':
      return fixDay(catalog, data, revision, undo);
    case 'FirstOrderPlaced':
      return undo.assign(productOf(catalog, data.product_id), 'dealsByOrders', true);
    case 'ActionDeclared':
    case 'ActionWithdrawn':
    case 'ActionRecorded':
    case 'ActionFinished': {
      const product = productOf(catalog, data.product_id);
      return undo.assign(product, 'actions', withAction(product.actions, event));
    }
    case 'IncomePublished': {
      const product = productOf(catalog, data.product_id);
      return undo.assign(product, 'income', withIncome(product.income, data.rows));
    }
    case 'CarryRecorded':
      return undo.assign(productOf(catalog, data.product_id), 'carriedThrough', data.date);
    case 'DistributorsSet': {
      const changed = data.distributors.map((each) => [each.distributor_id, each] as const);
      return undo.assign(catalog, 'distributors', new Map([...catalog.distributors, ...changed]));
    }
    case 'CalendarYearSet':
      return setClosures(catalog, data, revision, dateOf(time), undo);
    case 'CertificateSaltSet':
      return undo.assign(catalog, 'certificateSalt', data.salt);
    case 'WatchlistUpdated':
    case 'FileImported':
      return;
  }
}

function fixDay(
  catalog: Catalog,
  data: DataOf<CatalogEvent, 'DealingDayFixed'>,
  revision: number,
  undo: UndoLog,
): void {
  const day = new Map(catalog.fixedDays.get(data.date));
  const calendarYears = new Map(data.fixes_calendar && catalog.calendarYears);
  for (const fund of data.funds) {
    day.set(fund.product_id, { ...fund, revision, calendarYears });
    const product = productOf(catalog, fund.product_id);
    undo.assign(product, 'fixedThrough', laterOf(product.fixedThrough, data.date));
    // The releases that recorded no figures fixed only the funds that had orders.
    if (fund.is_large === undefined) undo.assign(product, 'dealsByOrders', true);
  }
  undo.assign(catalog, 'fixedUntil', Math.max(catalog.fixedUntil, cutOffOf(data.date)));
  undo.set(catalog.fixedDays, data.date, day);
}

function setClosures(
  catalog: Catalog,
  { year, closures, uncovered = [] }: DataOf<CatalogEvent, 'CalendarYearSet'>,
  revision: number,
  today: IsoDate,
  undo: UndoLog,
): void {
  const before = catalog.calendarYears.get(year);
  const added = before
    ? closures.filter(
        (date) =>
          date >= today && !isWeekend(date) && !before.closures.has(date) && !before.uncovered.has(date),
      )
    : [];
  const standing = catalog.lateClosures.filter(
    ({ date }) => !before?.closures.has(date) || closures.includes(date),
  );
  undo.assign(catalog, 'lateClosures', [...standing, ...added.map((date) => ({ date, revision }))]);
  undo.set(catalog.calendarYears, year, { closures: new Set(closures), uncovered: new Set(uncovered) });
}

/** Once for a whole decision, since it copies the list. */
function updateWatchlist(catalog: Catalog, events: readonly CatalogEvent[], undo: UndoLog): void {
  const entries = events.flatMap(({ type, data }) => (type === 'WatchlistUpdated' ? data.entries : []));
  if (entries.length === 0) return;
  const watchlist = new Map(catalog.watchlist);
  for (const entry of entries) watchlist.set(entry.entry_id, entry);
  undo.assign(catalog, 'watchlist', watchlist);
}

function newProduct(id: string): Product {
  return {
    id,
    terms: [],
    keptTerms: new Map(),
    redemptionFees: [],
    holderFees: {},
    subscriptionFees: [],
    latestNav: undefined,
    fixedThrough: '',
    dealsByOrders: false,
    actions: [],
    income: [],
    carriedThrough: '',
  };
}

export function productOf(catalog: CatalogView, productId: string): Product {
  const product = catalog.products.get(productId);
  if (product) return product;
  throw new LedgerError(
    'PRODUCT_NOT_FOUND',
    `There is no product ${productId}. Check the id, or import it.`,
    {
      product_id: productId,
    },
  );
}

export function currentPolicy(catalog: CatalogView): Policy {
  return catalog.policies.at(-1)?.value ?? DEFAULT_POLICY;
}

export function policyAt(catalog: CatalogView, moment: Moment): Policy {
  return inForce(catalog.policies, moment) ?? DEFAULT_POLICY;
}
