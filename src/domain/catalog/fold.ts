import { dateOf, isWeekend, laterOf, type IsoDate } from '../dates.js';
import type { DataOf, Decision } from '../decision.js';
import { follows } from '../rules-version.js';
import { UndoLog } from '../undo-log.js';
import { withAction } from './action-list.js';
import { cutOffOf } from './calendar.js';
import { productOf, type Catalog, type Product, type RedemptionFees } from './catalog.js';
import type { CatalogEvent } from './events.js';
import { noIncome, withIncome } from './income-rows.js';
import { completeTerms, OPTIONAL_TERMS } from './terms.js';
import { madeBy, withVersion } from './versions.js';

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
  const assumed = { ...catalog, products, fixedDays: catalog.fixedDays.copy() };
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
    case 'CarryFinished':
      return undo.assign(productOf(catalog, data.product_id), 'carryFinished', data.date);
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
    case 'StepSignedOff':
    case 'SignOffWithdrawn':
    case 'CorrectionClosed':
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
    // A run's trial fixes a fund again to set its ratio aside. The terms and the calendar stay those of the first time.
    const first = day.get(fund.product_id) ?? { revision, calendarYears };
    day.set(fund.product_id, { ...fund, revision: first.revision, calendarYears: first.calendarYears });
    const product = productOf(catalog, fund.product_id);
    undo.assign(product, 'fixedThrough', laterOf(product.fixedThrough, data.date));
    // The releases that recorded no figures fixed only the funds that had orders.
    if (fund.is_large === undefined) undo.assign(product, 'dealsByOrders', true);
  }
  undo.assign(catalog, 'fixedUntil', Math.max(catalog.fixedUntil, cutOffOf(data.date)));
  catalog.fixedDays.set(data.date, day, undo);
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
    income: noIncome(),
    carriedThrough: '',
  };
}
