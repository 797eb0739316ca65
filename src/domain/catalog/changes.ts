import { isDeepStrictEqual } from 'node:util';
import { startOf, type IsoDate } from '../dates.js';
import type { Policy } from '../policy.js';
import { checkExDatesStayOpen } from './actions.js';
import { isOpenOn, weekdaysOf, yearOf } from './calendar.js';
import { productOf, type Catalog } from './catalog.js';
import type {
  CatalogEvent,
  HolderType,
  ProductNav,
  ProductTerms,
  RedemptionTier,
  SubscriptionTier,
  WatchlistEntry,
} from './events.js';
import { DEFAULT_TERMS, OPTIONAL_TERMS } from './terms.js';
import { VersionDraft, type Dated } from './version-draft.js';
import { effectiveOf, inForce, madeBy, momentAt } from './versions.js';

// Each function gives only what differs from the catalog, so that importing a file again stores nothing.

/** An optional term that is left out keeps its stored value. */
export type TermsChange = Omit<ProductTerms, keyof typeof DEFAULT_TERMS> & Partial<ProductTerms>;

export type RedemptionTierChange = Omit<RedemptionTier, 'to_fund_ratio'> & Partial<RedemptionTier>;

export type WatchlistChange = Pick<WatchlistEntry, 'entry_id' | 'name'> & Partial<WatchlistEntry>;

export function termsEvents(
  catalog: Catalog,
  productId: string,
  asked: readonly Dated<TermsChange>[],
  now: number,
): CatalogEvent[] {
  const changes = asked.map((each) => ({ ...each, change: withOneLock(each.change) }));
  const product = catalog.products.get(productId);
  const draft = new VersionDraft(product?.terms ?? [], now);
  draft.change(changes, (change, stored) => ({ ...DEFAULT_TERMS, ...stored, ...given(change) }));

  const keptTerms = new Map(product?.keptTerms);
  for (const { change, effectiveFrom: day } of changes) {
    if (day !== null)
      keptTerms.set(
        day,
        (keptTerms.get(day) ?? OPTIONAL_TERMS).filter((name) => change[name] === undefined),
      );
  }
  // A version that is still to come follows the one before it in the terms that it left empty.
  // Or else a rate change that is dated next month would lift a suspension that is imported today.
  for (const day of [...keptTerms.keys()].filter((each) => startOf(each) > now).sort()) {
    const before = inForce(draft.versions, momentAt(startOf(day) - 1));
    const kept = before && Object.fromEntries((keptTerms.get(day) ?? []).map((name) => [name, before[name]]));
    draft.change(
      [{ change: kept, effectiveFrom: day }],
      (change, stored) => ({ ...stored, ...change }) as ProductTerms,
    );
    // Filling in a term with the value that it would have followed changes no term today, and must still be kept.
    if (!isDeepStrictEqual(keptTerms.get(day), product?.keptTerms.get(day))) draft.restate(day);
  }

  return draft.added.map(({ value, effective, isNewest }) => {
    const kept = effective.effective_from === null ? {} : { kept: keptTerms.get(effective.effective_from) };
    return {
      type: 'ProductTermsSet',
      data: { product_id: productId, ...effective, terms: value, is_newest: isNewest, ...kept },
    };
  });
}

/** A lock in months replaces one in days, and the other way round. */
function withOneLock(change: TermsChange): TermsChange {
  const { lock_months, lock_days } = change;
  if (lock_months === undefined && lock_days === undefined) return change;
  return { ...change, lock_months: lock_months ?? 0, lock_days: lock_days ?? 0 };
}

export function redemptionFeeEvents(
  catalog: Catalog,
  productId: string,
  schedules: readonly Dated<readonly RedemptionTierChange[]>[],
  now: number,
  holderType?: HolderType,
): CatalogEvent[] {
  const complete = (
    tiers: readonly RedemptionTierChange[],
    stored?: readonly RedemptionTier[],
  ): RedemptionTier[] =>
    tiers.map(({ min_hold_days, max_hold_days, rate, to_fund_ratio }) => {
      const kept = stored?.find((tier) => tier.min_hold_days === min_hold_days)?.to_fund_ratio;
      return { min_hold_days, max_hold_days, rate, to_fund_ratio: to_fund_ratio ?? kept ?? '1.0000' };
    });
  const { redemptionFees, holderFees } = productOf(catalog, productId);
  return new VersionDraft(holderType ? (holderFees[holderType] ?? []) : redemptionFees, now)
    .change(schedules, complete)
    .added.map(({ value, effective }) => ({
      type: 'RedemptionFeesSet',
      data: {
        product_id: productId,
        ...(holderType && { holder_type: holderType }),
        ...effective,
        tiers: value,
      },
    }));
}

export function subscriptionFeeEvents(
  catalog: Catalog,
  productId: string,
  schedules: readonly Dated<readonly SubscriptionTier[]>[],
  now: number,
): CatalogEvent[] {
  return new VersionDraft(productOf(catalog, productId).subscriptionFees, now)
    .change(schedules, (tiers) => tiers)
    .added.map(({ value, effective }) => ({
      type: 'SubscriptionFeesSet',
      data: { product_id: productId, ...effective, tiers: value },
    }));
}

/** `days` says of some days whether the market is open. The rest of their years stays as it is. */
export function calendarEvents(catalog: Catalog, days: ReadonlyMap<IsoDate, boolean>): CatalogEvent[] {
  checkExDatesStayOpen(
    catalog,
    [...days.keys()].filter((date) => !days.get(date)),
  );
  return [...new Set([...days.keys()].map(yearOf))].sort().flatMap((year): CatalogEvent[] => {
    const weekdays = weekdaysOf(year);
    const isOpen = (date: IsoDate): boolean | undefined => days.get(date) ?? isOpenOn(catalog, date);
    if (weekdays.every((date) => isOpen(date) === isOpenOn(catalog, date))) return [];
    const closures = weekdays.filter((date) => isOpen(date) === false);
    const uncovered = weekdays.filter((date) => isOpen(date) === undefined);
    return [
      { type: 'CalendarYearSet', data: { year, closures, ...(uncovered.length > 0 && { uncovered }) } },
    ];
  });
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

export function firstOrderEvents(catalog: Catalog, productIds: readonly string[]): CatalogEvent[] {
  return productIds
    .filter((productId) => !productOf(catalog, productId).dealsByOrders)
    .map((product_id) => ({ type: 'FirstOrderPlaced', data: { product_id } }));
}

export function policyEvents(catalog: Catalog, policy: Policy, now: number): CatalogEvent[] {
  if (isDeepStrictEqual(catalog.policies.at(-1)?.value, policy)) return [];
  const { applies_from } = effectiveOf(madeBy(now, catalog.policies), null, now);
  return [{ type: 'PolicyRecorded', data: { policy, applies_from } }];
}

function given<Change extends object>(change: Change): Change {
  return Object.fromEntries(Object.entries(change).filter(([, value]) => value !== undefined)) as Change;
}
