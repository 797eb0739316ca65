import type { Message } from '../../messages/message.js';
import type { IsoDate } from '../dates.js';
import { decimal, Decimal, sharesText, sum } from '../decimal.js';
import { LedgerError, validationFailed } from '../errors.js';
import { groupBy } from '../slices.js';
import type { Nav, ProductId, Rate } from '../units.js';
import { cutOffOf } from './calendar.js';
import { productOf, type Catalog } from './catalog.js';
import type { CatalogEvent, DealingTerms, ProductTerms } from './events.js';
import { termsAt } from './fund.js';
import { familyOf } from './terms.js';
import { momentAt } from './versions.js';
import { say } from './wording.js';

export const FULL_RATIO = '1.0000';

export interface DayToFix {
  readonly date: IsoDate;
  /** One without a ratio keeps the fixed one, or is confirmed in full. */
  readonly funds: readonly (Required<Omit<DealingTerms, 'ratio'>> & { readonly ratio: Rate | undefined })[];
}

/** One product on one trade date, with every order priced in full. */
export interface FundDay {
  readonly productId: ProductId;
  readonly nav: Nav | undefined;
  /** After the trade date before. */
  readonly outstanding: Decimal;
  readonly sharesOut: Decimal;
  readonly sharesIn: Decimal;
  readonly hasOrders: boolean;
  /** What the operator asks for. */
  readonly ratio: Rate | undefined;
}

/** The products that a day counts together. */
export function familiesOn<Each extends { readonly productId: ProductId }>(
  catalog: Catalog,
  date: IsoDate,
  funds: Iterable<Each>,
): Each[][] {
  return [
    ...groupBy(funds, ({ productId }) => familyOf(productId, termsOn(catalog, productId, date))).values(),
  ];
}

/** The class whose missing NAV keeps its family from being fixed. One that has no shares and no orders does not. */
export function classAwaited(family: readonly FundDay[]): FundDay | undefined {
  return family.find(
    ({ nav, hasOrders, outstanding, ratio }) =>
      nav === undefined && (hasOrders || ratio !== undefined || !outstanding.isZero()),
  );
}

/** The terms of a family's day: one ratio for all its classes. `force` lets a ratio pass that the figures do not bear out. */
export function familyDay(
  catalog: Catalog,
  date: IsoDate,
  family: readonly FundDay[],
  force: boolean,
): DayToFix['funds'] {
  const outstanding = sum(family.map((fund) => fund.outstanding));
  const requested = sum(family.map((fund) => fund.sharesOut));
  const net = requested.minus(sum(family.map((fund) => fund.sharesIn)));
  const least = thresholdOf(catalog, date, family)?.times(outstanding);
  const figures = {
    outstanding_qty: sharesText(outstanding),
    net_redemption_qty: sharesText(net),
    is_large: least !== undefined && net.gt(least),
  };
  const [asked, other] = family.filter(
    ({ ratio }, at) => ratio && family.findIndex((each) => each.ratio === ratio) === at,
  );
  if (asked && other) {
    const message = say.oneRatio({ product_id: asked.productId, other_id: other.productId });
    throw validationFailed({ field: 'ratios', message });
  }
  const fixed = family.map(({ productId }) => catalog.fixedDays.get(date)?.get(productId)).find(Boolean);
  if (fixed) checkKeepsRatio(date, fixed, asked?.ratio);
  else if (asked?.ratio && asked.ratio !== FULL_RATIO && !force) {
    const refuse = (why: Message): LedgerError =>
      new LedgerError('STATE_CONFLICT', say.unlessPartOfFund({ why }), {
        product_id: asked.productId,
        ...figures,
      });
    if (!least || !figures.is_large)
      throw refuse(
        say.notLargeDay({
          date,
          product_id: asked.productId,
          net: figures.net_redemption_qty,
          outstanding: figures.outstanding_qty,
        }),
      );
    if (requested.times(asked.ratio).lt(least))
      throw refuse(
        say.ratioTooLow({
          ratio: asked.ratio,
          requested: sharesText(requested),
          product_id: asked.productId,
          threshold: sharesText(least),
          least: least.div(requested).toFixed(6, Decimal.ROUND_UP),
        }),
      );
  }
  const ratio = fixed?.ratio ?? asked?.ratio;
  return family.flatMap(({ productId, nav }) =>
    nav === undefined ? [] : [{ product_id: productId, nav, ratio, ...figures }],
  );
}

/** Fixes what is not fixed yet. A fund's day is fixed once, for every order and every run. */
export function dealingDayEvents(catalog: Catalog, { date, funds }: DayToFix): CatalogEvent[] {
  const toFix = funds.flatMap((fund) => {
    const fixed = catalog.fixedDays.get(date)?.get(fund.product_id);
    if (fixed) checkKeepsRatio(date, fixed, fund.ratio);
    return fixed ? [] : [{ ...fund, ratio: fund.ratio ?? FULL_RATIO }];
  });
  return toFix.length === 0
    ? []
    : [{ type: 'DealingDayFixed', data: { date, funds: toFix, fixes_calendar: true } }];
}

function checkKeepsRatio(date: IsoDate, { product_id, ratio }: DealingTerms, asked: Rate | undefined): void {
  if (asked === undefined || asked === ratio) return;
  throw new LedgerError('STATE_CONFLICT', say.ratioFixed({ product_id, date, ratio }), { product_id, ratio });
}

/** The lowest that any class has, unless all have lifted it. */
function thresholdOf(catalog: Catalog, date: IsoDate, family: readonly FundDay[]): Decimal | undefined {
  const thresholds = family
    .map(({ productId }) => decimal(termsOn(catalog, productId, date).large_redemption_threshold))
    .filter((threshold) => !threshold.isZero());
  return thresholds.length > 0 ? Decimal.min(...thresholds) : undefined;
}

function termsOn(catalog: Catalog, productId: ProductId, date: IsoDate): ProductTerms {
  return termsAt(productOf(catalog, productId), momentAt(cutOffOf(date)));
}
