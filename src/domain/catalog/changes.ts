import { isDeepStrictEqual } from 'node:util';
import { startOf, type IsoDate } from '../dates.js';
import type { Policy } from '../policy.js';
import { compareText } from '../sorted.js';
import { productOf, type Catalog } from './catalog.js';
import type {
  CatalogEvent,
  Effective,
  ProductNav,
  ProductTerms,
  RedemptionTier,
  SubscriptionTier,
  WatchlistEntry,
} from './events.js';
import {
  effectiveOf,
  inForce,
  inForceOrFirst,
  liveMoment,
  momentAt,
  withVersion,
  type Version,
} from './versions.js';

// Each function gives only what differs from the catalog, so that importing a file again stores nothing.

const DEFAULT_TERMS = {
  can_subscribe: true,
  can_redeem: true,
  min_hold_qty: '0.00',
  min_hold_action: 'force_transfer',
  min_redeem_qty: '0.00',
  confirm_days: null,
  diff_fee_mode: null,
  share_rounding: 'half_up',
} satisfies Partial<ProductTerms>;

/** An optional term that is left out keeps its stored value. */
export type TermsChange = Omit<ProductTerms, keyof typeof DEFAULT_TERMS> & Partial<ProductTerms>;

export type RedemptionTierChange = Omit<RedemptionTier, 'to_fund_ratio'> & Partial<RedemptionTier>;

export type WatchlistChange = Pick<WatchlistEntry, 'entry_id' | 'name'> & Partial<WatchlistEntry>;

/** One product has at most one change for each `effectiveFrom`. */
export interface Dated<Change> {
  readonly change: Change;
  readonly effectiveFrom: IsoDate | null;
}

export function termsEvents(
  catalog: Catalog,
  productId: string,
  changes: readonly Dated<TermsChange>[],
  now: number,
): CatalogEvent[] {
  const versions = catalog.products.get(productId)?.terms ?? [];
  const complete = (change: TermsChange, stored?: ProductTerms): ProductTerms =>
    ({ ...DEFAULT_TERMS, ...stored, ...given(change) }) as ProductTerms;
  return newVersions(versions, changes, now, complete).map(({ value, effective, isNewest }) => ({
    type: 'ProductTermsSet',
    data: { product_id: productId, ...effective, terms: value, is_newest: isNewest },
  }));
}

export function redemptionFeeEvents(
  catalog: Catalog,
  productId: string,
  schedules: readonly Dated<readonly RedemptionTierChange[]>[],
  now: number,
): CatalogEvent[] {
  const complete = (
    tiers: readonly RedemptionTierChange[],
    stored?: readonly RedemptionTier[],
  ): RedemptionTier[] =>
    tiers.map(({ min_hold_days, max_hold_days, rate, to_fund_ratio }) => {
      const kept = stored?.find((tier) => tier.min_hold_days === min_hold_days)?.to_fund_ratio;
      return { min_hold_days, max_hold_days, rate, to_fund_ratio: to_fund_ratio ?? kept ?? '1.0000' };
    });
  return newVersions(productOf(catalog, productId).redemptionFees, schedules, now, complete).map(
    ({ value, effective }) => ({
      type: 'RedemptionFeesSet',
      data: { product_id: productId, ...effective, tiers: value },
    }),
  );
}

export function subscriptionFeeEvents(
  catalog: Catalog,
  productId: string,
  schedules: readonly Dated<readonly SubscriptionTier[]>[],
  now: number,
): CatalogEvent[] {
  return newVersions(productOf(catalog, productId).subscriptionFees, schedules, now, (tiers) => tiers).map(
    ({ value, effective }) => ({
      type: 'SubscriptionFeesSet',
      data: { product_id: productId, ...effective, tiers: value },
    }),
  );
}

/** The dates replace the years that they name. */
export function calendarEvents(catalog: Catalog, dates: readonly IsoDate[]): CatalogEvent[] {
  const sorted = [...new Set(dates)].sort();
  const years = new Set(sorted.map((date) => Number(date.slice(0, 4))));
  return [...years]
    .map((year) => ({ year, closures: sorted.filter((date) => date.startsWith(String(year))) }))
    .filter(({ year, closures }) => !isDeepStrictEqual(catalog.closuresByYear.get(year), new Set(closures)))
    .map((data) => ({ type: 'CalendarYearSet', data }));
}

/** The entries for a `WatchlistUpdated`. */
export function changedWatchlistEntries(
  catalog: Catalog,
  changes: readonly WatchlistChange[],
): WatchlistEntry[] {
  return changes.flatMap((change) => {
    const stored = catalog.watchlist.get(change.entry_id);
    const entry = { aliases: [], list: null, active: true, ...stored, ...given(change) };
    return isDeepStrictEqual(entry, stored) ? [] : [entry];
  });
}

/** Of each fund's newest NAV, those for a `LatestNavsPublished`. */
export function changedLatestNavs(catalog: Catalog, newest: readonly ProductNav[]): ProductNav[] {
  return newest.filter(({ product_id, nav_date, nav }) => {
    const stored = productOf(catalog, product_id).latestNav;
    return !stored || nav_date > stored.nav_date || (nav_date === stored.nav_date && nav !== stored.nav);
  });
}

export function policyEvents(catalog: Catalog, policy: Policy, now: number): CatalogEvent[] {
  if (isDeepStrictEqual(catalog.policies.at(-1)?.value, policy)) return [];
  const { applies_from } = effectiveOf(catalog.policies, null, now);
  return [{ type: 'PolicyRecorded', data: { policy, applies_from } }];
}

interface NewVersion<Value> {
  readonly value: Value;
  readonly effective: Effective;
  readonly isNewest: boolean;
}

function newVersions<Change, Value>(
  stored: readonly Version<Value>[],
  changes: readonly Dated<Change>[],
  now: number,
  complete: (change: Change, stored?: Value) => Value,
): NewVersion<Value>[] {
  let versions = stored;
  const inDateOrder = changes.toSorted((a, b) => compareText(a.effectiveFrom ?? '', b.effectiveFrom ?? ''));
  return inDateOrder.flatMap(({ change, effectiveFrom }) => {
    const moment = effectiveFrom === null ? liveMoment(now) : momentAt(startOf(effectiveFrom));
    // An undated row on its own means "from now on". Beside dated rows it is their starting point.
    const replaced =
      effectiveFrom === null && changes.length === 1
        ? inForce(versions, moment)
        : versions.findLast((version) => version.effectiveFrom === effectiveFrom)?.value;
    const value = complete(change, replaced ?? inForceOrFirst(versions, moment));
    if (isDeepStrictEqual(value, replaced)) return [];
    const effective = effectiveOf(versions, effectiveFrom, now);
    versions = withVersion(versions, value, effective, 0);
    return [{ value, effective, isNewest: versions.at(-1)?.value === value }];
  });
}

function given<Change extends object>(change: Change): Change {
  return Object.fromEntries(Object.entries(change).filter(([, value]) => value !== undefined)) as Change;
}
