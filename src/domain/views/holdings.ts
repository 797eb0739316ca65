import { z } from 'zod';
import { freeQty, sellableQty, type Claimed } from '../account/free-shares.js';
import { oldestFirst, type Holding, type Lot } from '../account/lots.js';
import type { Place } from '../account/place.js';
import { cutOffOf, orderTradeDate } from '../catalog/calendar.js';
import { productOf, type CatalogView } from '../catalog/catalog.js';
import {
  DIVIDEND_METHODS,
  type DatedNav,
  type DividendMethod,
  type HolderType,
  type RedemptionTier,
} from '../catalog/events.js';
import { redemptionTiersAt, termsAt } from '../catalog/fund.js';
import { liveMoment } from '../catalog/versions.js';
import { addDays, dateOf, type IsoDate } from '../dates.js';
import {
  atLeastZero,
  decimal,
  moneyText,
  centsOf,
  unitsOf,
  round2,
  sharesText,
  sum,
  type Decimal,
} from '../decimal.js';
import { isLedgerError } from '../errors.js';
import { nextCheaperTier } from '../pricing/fee-drop.js';
import { gainRatio } from '../pricing/holding.js';
import { holdDaysOf, tierFor } from '../pricing/redemption.js';
import { groupBy } from '../slices.js';
import { compareText } from '../sorted.js';

const text = z.string();

const figuresSchema = z.object({
  qty: text,
  /** Neither reserved nor frozen. */
  free_qty: text,
  /** What an order placed now may use. */
  sellable_qty: text,
  reserved_qty: text,
  frozen_qty: text,
  cost_amount: text,
  /** A money fund's income that has not been carried or paid, through the last row that is published. */
  unpaid_income: text,
});

export const holdingViewSchema = z.object({
  product_id: text,
  product_name: text,
  ...figuresSchema.shape,
  nav: text.nullable(),
  nav_date: text.nullable(),
  market_value: text.nullable(),
  pnl_pct: text.nullable(),
  by_distributor: z.array(
    z.object({ distributor_id: text, ...figuresSchema.shape, dividend_method: z.enum(DIVIDEND_METHODS) }),
  ),
});

export const lotViewSchema = z.object({
  lot_id: text,
  product_id: text,
  confirmed_at: text,
  qty: text,
  remain_qty: text,
  hold_days: z.int(),
  /** What an immediate redemption pays today. Null while the fund has no fee schedule. */
  fee_rate: text.nullable(),
  next_fee_rate: text.nullable(),
  next_fee_date: text.nullable(),
  distributor_id: text,
  unlocks_on: text.nullable(),
});

type Figures = z.output<typeof figuresSchema>;
export type HoldingView = z.output<typeof holdingViewSchema>;
export type LotView = z.output<typeof lotViewSchema>;

/** One holding, now or as of a date. */
export interface ViewedPosition extends Place, Claimed {
  readonly holding: Pick<Holding, 'qty' | 'cost_amount'>;
}

export type Positions = ReadonlyMap<string, ViewedPosition>;

/** By product and then by distributor. Emptied holdings are left out. */
function heldPositions(positions: Positions): ViewedPosition[] {
  return [...positions.values()].filter(({ holding }) => holding.qty !== '0.00').sort(byPlace);
}

/** What a view of a holding needs besides its shares. */
export interface Standing {
  readonly position: ViewedPosition;
  /** It is from before the ex-date while a dividend or a split is due, so that old shares never meet a new NAV. */
  readonly price: DatedNav | undefined;
  readonly unpaidIncome: Decimal;
  readonly chosenMethod: DividendMethod | undefined;
}

/** One for each fund that has shares or unpaid income. `at` is the instant of an order whose `sellable_qty` they show. */
export function holdingViews(
  standings: readonly Standing[],
  catalog: CatalogView,
  at: number,
): HoldingView[] {
  const held = standings
    .filter(({ position, unpaidIncome }) => position.holding.qty !== '0.00' || !unpaidIncome.isZero())
    .sort((a, b) => byPlace(a.position, b.position));
  return Array.from(
    groupBy(held, ({ position }) => position.productId),
    ([productId, own]) => {
      const terms = termsAt(productOf(catalog, productId), liveMoment(at));
      const [{ price }] = own.toSorted((a, b) =>
        compareText(a.price?.nav_date ?? '', b.price?.nav_date ?? ''),
      ) as typeof own;
      const tradeDate = tradeDateOfOrder(catalog, price, at);
      const by_distributor = own.map((each) => ({
        distributor_id: each.position.distributorId,
        ...figuresOf(each, tradeDate),
        dividend_method: each.chosenMethod ?? terms.dividend_method,
      }));
      const totals = figuresSchema
        .keyof()
        .options.map((name) => [name, sharesText(sum(by_distributor.map((each) => each[name])))]);
      const total = Object.fromEntries(totals) as Figures;
      const value =
        price &&
        round2(sum(own.map((each) => decimal(each.position.holding.qty).times(each.price?.nav ?? 0))));
      return {
        product_id: productId,
        product_name: terms.name,
        ...total,
        nav: price?.nav ?? null,
        nav_date: price?.nav_date ?? null,
        market_value: value ? moneyText(value) : null,
        pnl_pct: value ? gainRatio(centsOf(value), unitsOf(total.cost_amount)) : null,
        by_distributor,
      };
    },
  );
}

function figuresOf({ position, unpaidIncome }: Standing, tradeDate: IsoDate): Figures {
  return {
    qty: position.holding.qty,
    free_qty: sharesText(atLeastZero(freeQty(position))),
    sellable_qty: sharesText(sellableQty(position, { tradeDate, dealing: 'order' })),
    reserved_qty: sharesText(position.reserved),
    frozen_qty: sharesText(position.frozen),
    cost_amount: position.holding.cost_amount,
    unpaid_income: moneyText(unpaidIncome),
  };
}

/** Holdings can be seen without a calendar, and every day then counts as a trading day. */
function tradeDateOfOrder(catalog: CatalogView, latestNav: DatedNav | undefined, at: number): IsoDate {
  try {
    return orderTradeDate(catalog, [{ latestNav }], at);
  } catch (error) {
    if (!isLedgerError(error, 'CALENDAR_NOT_COVERED')) throw error;
    return addDays(dateOf(at), at < cutOffOf(dateOf(at)) ? 0 : 1);
  }
}

/** Where a listing of lots resumes. */
export type LotPlace = Pick<LotView, 'product_id' | 'distributor_id' | 'confirmed_at' | 'lot_id'>;

/** Open lots by holding, oldest first, with their fees at the instant `at`. */
export function* lotViews(
  positions: Positions,
  catalog: CatalogView,
  at: number,
  holderType?: HolderType,
  after?: LotPlace,
): Generator<LotView> {
  for (const position of heldPositions(positions)) {
    const order = after
      ? byPlace(position, { productId: after.product_id, distributorId: after.distributor_id })
      : 1;
    if (order < 0) continue;
    const tiers = redemptionTiersAt(productOf(catalog, position.productId), liveMoment(at), holderType);
    for (const lot of oldestFirst(position, order === 0 ? after : undefined))
      yield lotView(position, lot, tiers, dateOf(at));
  }
}

function lotView(place: Place, lot: Lot, tiers: readonly RedemptionTier[], today: IsoDate): LotView {
  const { lot_id, confirmed_at, qty, remain_qty, unlocks_on = null } = lot;
  const holdDays = holdDaysOf(lot, today);
  const next = nextCheaperTier(tiers, holdDays);
  return {
    product_id: place.productId,
    lot_id,
    confirmed_at,
    qty,
    remain_qty,
    hold_days: holdDays,
    fee_rate: tierFor(tiers, holdDays)?.rate ?? null,
    next_fee_rate: next?.rate ?? null,
    next_fee_date: next ? addDays(confirmed_at, next.min_hold_days) : null,
    distributor_id: place.distributorId,
    unlocks_on,
  };
}

function byPlace(a: Place, b: Place): number {
  return compareText(a.productId, b.productId) || compareText(a.distributorId, b.distributorId);
}
