import type { IsoDate } from '../dates.js';
import { LedgerError } from '../errors.js';
import { LongMap } from '../long-map.js';
import { DEFAULT_POLICY, type Policy } from '../policy.js';
import type { NameMatch } from '../risk/names/matcher.js';
import type { Action } from './action-list.js';
import type { CalendarYear } from './calendar.js';
import { ONLY_DIRECT, type Distributors } from './distributors.js';
import type {
  HolderType,
  DatedNav,
  DealingTerms,
  ProductTerms,
  RedemptionTier,
  SubscriptionTier,
  WatchlistEntry,
} from './events.js';
import type { IncomeRows } from './income-rows.js';
import { inForce, type Moment, type Version } from './versions.js';
import { say } from './wording.js';

export type RedemptionFees = readonly Version<readonly RedemptionTier[]>[];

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
  /** The date of the last carry that reached every holding. */
  carryFinished?: IsoDate;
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
  readonly fixedDays: LongMap<ReadonlyMap<string, FixedDay>>;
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
    fixedDays: new LongMap(),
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

export function productOf(catalog: CatalogView, productId: string): Product {
  const product = catalog.products.get(productId);
  if (product) return product;
  throw new LedgerError('PRODUCT_NOT_FOUND', say.productNotFound({ product_id: productId }), {
    product_id: productId,
  });
}

export function currentPolicy(catalog: CatalogView): Policy {
  return catalog.policies.at(-1)?.value ?? DEFAULT_POLICY;
}

export function policyAt(catalog: CatalogView, moment: Moment): Policy {
  return inForce(catalog.policies, moment) ?? DEFAULT_POLICY;
}
