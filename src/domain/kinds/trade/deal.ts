import type { Account } from '../../account/account.js';
import { checkNoActionDue } from '../../account/actions-due.js';
import type { Context } from '../../account/context.js';
import type { Place } from '../../account/place.js';
import { checkMayDeal } from '../../account/status.js';
import { isRecorded } from '../../catalog/action-list.js';
import {
  addTradingDays,
  cutOffOf,
  hasNavFor,
  orderTradeDate,
  type Calendar,
  filledIn,
  type CalendarYear,
} from '../../catalog/calendar.js';
import {
  currentPolicy,
  policyAt,
  productOf,
  type CatalogView,
  type FixedDay,
  type Product,
} from '../../catalog/catalog.js';
import { activeDistributorOf } from '../../catalog/distributors.js';
import { FULL_RATIO } from '../../catalog/dealing-day.js';
import type { ProductTerms } from '../../catalog/events.js';
import { fundAt, type Fund } from '../../catalog/fund.js';
import { liveMoment, momentAt } from '../../catalog/versions.js';
import { addDays, dateOf, type IsoDate } from '../../dates.js';
import { LedgerError, validationFailed } from '../../errors.js';
import type { Policy } from '../../policy.js';
import { follows } from '../../rules-version.js';
import type { ProductId, Rate } from '../../units.js';
import { field, term } from '../../wording.js';
import type { Order } from './events.js';
import { inProductOf, outProductOf, productsOf, type Dealing, type TradeRequest } from './requests.js';
import { say } from './wording.js';

/** The dates, terms and prices of one trade. Immediate trades and orders differ only in how they get these. */
export interface Deal {
  readonly request: TradeRequest;
  readonly dealing: Dealing;
  readonly tradeDate: IsoDate;
  /** The day of the decision, whose freezes count. One that has ended may have made room for another. */
  readonly today: IsoDate;
  readonly confirmedAt: IsoDate;
  readonly policy: Policy;
  readonly rulesVersion: number;
  readonly from: Fund | undefined;
  readonly into: Fund | undefined;
  /** The pending order that is being confirmed, and its day's large-redemption ratio. */
  readonly confirming?: { readonly order: Order; readonly ratio: Rate | null };
}

type Sides = Pick<Deal, 'from' | 'into'>;

export function immediateDeal(
  account: Account,
  request: TradeRequest,
  { catalog, now, rulesVersion }: Context,
): Deal {
  const policy = currentPolicy(catalog);
  if (!policy.CONVERT_ALLOW_IMMEDIATE) {
    throw new LedgerError('IMMEDIATE_NOT_ALLOWED', say.noImmediate());
  }
  if (request.applied_at !== undefined)
    throw validationFailed({
      field: 'applied_at',
      message: say.onlyForOrder(),
    });
  const tradeDate = dateOf(now);
  for (const { id } of checkPartiesExist(account, request, catalog))
    checkNoActionDue(account, catalog, id, tradeDate);
  const { from, into } = sidesOf(request, catalog, (product) => {
    const nav = product.latestNav;
    return fundAt(
      product,
      liveMoment(now),
      nav && nav.nav_date <= tradeDate ? nav : undefined,
      account.customer?.holder_type,
    );
  });
  const confirmedAt = addDays(tradeDate, policy.CONVERT_CONFIRM_OFFSET_DAYS);
  return {
    request,
    dealing: 'immediate',
    tradeDate,
    today: tradeDate,
    confirmedAt,
    policy,
    rulesVersion,
    from,
    into,
  };
}

/** An order placed now. Its NAVs are the latest ones, which serve only for an estimate. */
export function orderDeal(account: Account, request: TradeRequest, context: Context, late: boolean): Deal {
  const { catalog, now, rulesVersion } = context;
  if (request.trade_type === 'redeem' && request.qty === undefined) {
    throw validationFailed({
      field: 'amount',
      message: say.orderByShares(),
    });
  }
  const products = checkPartiesExist(account, request, catalog);
  const tradeDate =
    request.applied_at === undefined
      ? orderTradeDate(catalog, products, now)
      : dayAppliedFor(Date.parse(request.applied_at), products, context, late);
  const cutOff = cutOffOf(tradeDate);
  const moment = (
    now < cutOff && follows(rulesVersion, 'ordersSeeEveryUndatedChange') ? liveMoment : momentAt
  )(cutOff);
  const sides = sidesOf(request, catalog, (product) =>
    fundAt(product, moment, product.latestNav, account.customer?.holder_type),
  );
  return dealOnTradingDay(
    { request, tradeDate, today: dateOf(now), policy: currentPolicy(catalog), rulesVersion, ...sides },
    catalog,
  );
}

/** The trade date of an order that a distributor took at that time. It gets that day or none. */
function dayAppliedFor(
  appliedAt: number,
  products: readonly Product[],
  { catalog, now }: Context,
  late: boolean,
): IsoDate {
  if (appliedAt > now) throw validationFailed({ field: 'applied_at', message: field.future() });
  const trade_date = orderTradeDate(catalog, [], appliedAt);
  const fixed = products.find(({ fixedThrough }) => fixedThrough >= trade_date);
  if (fixed) {
    const message = say.dayFixed({
      product_id: fixed.id,
      fixed_through: fixed.fixedThrough,
      date: trade_date,
    });
    throw new LedgerError('DAY_CLOSED', message, { trade_date, product_id: fixed.id });
  }
  for (const { id, actions, carriedThrough } of products) {
    // An order for a split's own day is in old shares, and its holding may have been split already.
    const action = actions.findLast(
      (each) =>
        isRecorded(each) &&
        each.ex_date >= trade_date &&
        (each.kind === 'split' || each.ex_date > trade_date),
    );
    if (!action && !(carriedThrough > trade_date && carriedThrough >= addTradingDays(catalog, trade_date, 1)))
      continue;
    const message = say.actionRun({
      product_id: id,
      kind: term[action?.kind ?? 'carry'](),
      run_date: action?.ex_date ?? carriedThrough,
      date: trade_date,
    });
    throw new LedgerError('DAY_CLOSED', message, { trade_date, product_id: id });
  }
  if (!late && (now >= cutOffOf(trade_date) || products.some((product) => hasNavFor(product, trade_date)))) {
    const message = say.dayClosed({ date: trade_date });
    throw new LedgerError('DAY_CLOSED', message, { trade_date });
  }
  return trade_date;
}

/** A pending order, on the terms that were fixed for its funds and day. */
export function confirmationDeal(
  account: Account,
  order: Order,
  { catalog, now, rulesVersion }: Context,
): Deal {
  const { request, trade_date } = order;
  const day = catalog.fixedDays.get(trade_date);
  let first: FixedDay | undefined;
  const sides = sidesOf(request, catalog, (product) => {
    const fixed = day?.get(product.id);
    if (!fixed) throw navNotReady(product.id, trade_date);
    if (!first || fixed.revision < first.revision) first = fixed;
    const price = { nav_date: trade_date, nav: fixed.nav };
    return fundAt(
      product,
      momentAt(cutOffOf(trade_date), fixed.revision),
      price,
      account.customer?.holder_type,
    );
  });
  const policy = policyAt(catalog, momentAt(cutOffOf(trade_date), first?.revision));
  const closedSince = follows(rulesVersion, 'lateClosuresMoveDates')
    ? catalog.lateClosures.filter(({ revision }) => revision > (first?.revision ?? Infinity))
    : [];
  const get = (year: number): CalendarYear | undefined => {
    const known = filledIn(first?.calendarYears.get(year), catalog.calendarYears.get(year));
    return known && closedSince.length > 0
      ? { ...known, closures: new Set([...known.closures, ...closedSince.map(({ date }) => date)]) }
      : known;
  };
  const ratio = (sides.from && day?.get(sides.from.id)?.ratio) ?? FULL_RATIO;
  return {
    ...dealOnTradingDay(
      { request, tradeDate: trade_date, today: dateOf(now), policy, rulesVersion, ...sides },
      { calendarYears: { get } },
    ),
    confirming: { order, ratio: ratio === FULL_RATIO ? null : ratio },
  };
}

/** The day up to which the lots that a deal redeems count as held. */
export function heldUntil(deal: Deal): IsoDate {
  return deal.dealing === 'order' ? deal.confirmedAt : deal.tradeDate;
}

export function navOf(fund: Fund, tradeDate: IsoDate): NonNullable<Fund['nav']> {
  if (!fund.nav) throw navNotReady(fund.id, tradeDate, say.noNavBy);
  return fund.nav;
}

export function navNotReady(product_id: ProductId, date: IsoDate, reason = say.noNavDated): LedgerError {
  return new LedgerError('NAV_NOT_READY', reason({ product_id, date }), { product_id });
}

function dealOnTradingDay(deal: Omit<Deal, 'dealing' | 'confirmedAt'>, calendar: Calendar): Deal {
  const { tradeDate, policy, from, into } = deal;
  const terms = [from, into].flatMap((fund) => fund?.terms ?? []);
  return { ...deal, dealing: 'order', confirmedAt: confirmationDayOf(tradeDate, terms, policy, calendar) };
}

/** A conversion waits for the slower of its two funds. */
export function confirmationDayOf(
  tradeDate: IsoDate,
  terms: readonly ProductTerms[],
  policy: Policy,
  calendar: Calendar,
): IsoDate {
  const days = terms.map(({ confirm_days }) => confirm_days ?? policy.CONVERT_CONFIRM_OFFSET_DAYS);
  return addTradingDays(calendar, tradeDate, Math.max(...days));
}

export function placeIn({ request }: Deal, fund: Fund): Place {
  return { productId: fund.id, distributorId: request.distributor_id };
}

function checkPartiesExist(account: Account, request: TradeRequest, catalog: CatalogView): Product[] {
  if (request.trade_type === 'convert' && request.from_product_id === request.to_product_id) {
    throw new LedgerError('SAME_PRODUCT', say.sameProduct());
  }
  checkMayDeal(account);
  activeDistributorOf(catalog, request.distributor_id);
  return productsOf(request).map((productId) => productOf(catalog, productId));
}

function sidesOf(request: TradeRequest, catalog: CatalogView, fundOf: (product: Product) => Fund): Sides {
  const side = (id?: string): Fund | undefined =>
    id === undefined ? undefined : fundOf(productOf(catalog, id));
  const from = side(outProductOf(request));
  const into = side(inProductOf(request));
  if (from && !from.terms.can_redeem) {
    throw new LedgerError('PRODUCT_NOT_REDEEMABLE', say.notRedeemable({ product_id: from.id }));
  }
  if (into && !into.terms.can_subscribe) {
    throw new LedgerError('PRODUCT_NOT_SUBSCRIBABLE', say.notSubscribable({ product_id: into.id }));
  }
  if (
    from &&
    into &&
    (from.terms.fund_company !== into.terms.fund_company || from.terms.ta_code !== into.terms.ta_code)
  ) {
    throw new LedgerError(
      'CROSS_ENTITY_NOT_SUPPORTED',
      say.otherCompany({ from_product_id: from.id, to_product_id: into.id }),
    );
  }
  return { from, into };
}
