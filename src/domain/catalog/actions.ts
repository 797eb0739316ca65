import { isDeepStrictEqual } from 'node:util';
import type { Message } from '../../messages/message.js';
import { startOf, type IsoDate } from '../dates.js';
import { fieldsRefused, LedgerError, validationFailed } from '../errors.js';
import type { Nav, ProductId } from '../units.js';
import { term } from '../wording.js';
import { declarationOf, isRecorded, type Action } from './action-list.js';
import { addTradingDays, cutOffOf, isTradingDay, tradingDayFrom, type Calendar } from './calendar.js';
import { productOf, type Catalog, type Product } from './catalog.js';
import type { CatalogEvent, Declaration, DeclaredDividend } from './events.js';
import { termsAt } from './fund.js';
import { accruesIncome } from './income.js';
import { momentAt } from './versions.js';
import { say } from './wording.js';

export const USUAL_PAY_DAYS = 2;

/** Declares an action, or changes one that no run has recorded. `force` lets a dividend go ex on a fixed day. */
export function declarationEvents(
  catalog: Catalog,
  productId: ProductId,
  action: Declaration,
  force: boolean,
): CatalogEvent[] {
  const product = productOf(catalog, productId);
  const { kind, ex_date } = action;
  const stored = actionOn(product, ex_date);
  if (stored && isDeepStrictEqual(declarationOf(stored), action)) return [];
  const refuse = (message: Message): LedgerError => validationFailed({ field: 'ex_date', message });
  const lastRun = product.actions.findLast(isRecorded);
  if (lastRun && lastRun.ex_date >= ex_date)
    throw refuse(say.notAfterRun({ date: lastRun.ex_date, kind: term[lastRun.kind]() }));
  if (stored && stored.kind !== kind) throw refuse(say.dayHasAction({ kind: term[stored.kind]() }));
  if (accruesIncome(product))
    throw validationFailed({
      field: 'product_id',
      message: say.noActionWithIncome({ kind: term[kind]() }),
    });
  if (!isTradingDay(catalog, ex_date)) throw refuse(say.notTradingDay({ date: ex_date }));
  if (!stored && ex_date <= product.fixedThrough && !(force && kind === 'dividend')) {
    const remedy = kind === 'dividend' ? say.unlessAdjusted() : say.dealtInOldShares();
    throw refuse(say.exDateFixed({ date: product.fixedThrough, remedy }));
  }
  if (kind === 'dividend' && (action.pay_date ?? ex_date) < ex_date)
    throw validationFailed({ field: 'pay_date', message: say.paidBeforeExDate() });
  return [{ type: 'ActionDeclared', data: { product_id: productId, action } }];
}

/** Withdrawing what is not declared changes nothing. */
export function withdrawalEvents(catalog: Catalog, product_id: ProductId, ex_date: IsoDate): CatalogEvent[] {
  const stored = actionOn(productOf(catalog, product_id), ex_date);
  if (stored && isRecorded(stored))
    throw new LedgerError('STATE_CONFLICT', say.actionStands({ kind: term[stored.kind](), date: ex_date }), {
      product_id,
      ex_date,
    });
  return stored ? [{ type: 'ActionWithdrawn', data: { product_id, ex_date } }] : [];
}

/** Records an action on its ex-date's NAV, unless it is recorded and under way, or an earlier one is not recorded. */
export function recordingEvents(
  catalog: Catalog,
  product_id: ProductId,
  ex_date: IsoDate,
  nav: Nav | undefined,
): CatalogEvent[] {
  const product = productOf(catalog, product_id);
  const action = actionOn(product, ex_date);
  if (!action || (isRecorded(action) && !action.isFinished)) return [];
  if (product.actions.some((each) => each.ex_date < ex_date && !isRecorded(each))) return [];
  const { share_rounding } = termsAt(product, momentAt(cutOffOf(ex_date)));
  const { dividend_method } = termsAt(product, momentAt(startOf(ex_date)));
  const terms = action.terms ?? (nav === undefined ? undefined : { nav, share_rounding, dividend_method });
  if (!terms) return [];
  const recorded = {
    type: 'ActionRecorded',
    data: { product_id, action: declarationOf(action), terms },
  } as const;
  if ((product.latestNav?.nav_date ?? '') >= ex_date) return [recorded];
  // An import that was interrupted has stored the NAV and not published it. No trade may use an older one from now on.
  return [
    recorded,
    { type: 'LatestNavsPublished', data: { navs: [{ product_id, nav_date: ex_date, nav: terms.nav }] } },
  ];
}

export function finishingEvents(catalog: Catalog, product_id: ProductId, ex_date: IsoDate): CatalogEvent[] {
  const action = actionOn(productOf(catalog, product_id), ex_date);
  return action?.isFinished === undefined ? [{ type: 'ActionFinished', data: { product_id, ex_date } }] : [];
}

export function actionOn({ actions }: Product, exDate: IsoDate): Action | undefined {
  return actions.findLast(({ ex_date }) => ex_date === exDate);
}

/** A declared day on which the market is closed gives way to the next trading day. */
export function payDateOf({ ex_date, pay_date }: DeclaredDividend, calendar: Calendar): IsoDate {
  return pay_date === null
    ? addTradingDays(calendar, ex_date, USUAL_PAY_DAYS)
    : tradingDayFrom(calendar, pay_date);
}

/** Holdings wait for an ex-date's NAV, and a closed day has none. A refusal names the day in `details.date`. */
export function checkExDatesStayOpen({ products }: Catalog, closures: readonly IsoDate[]): void {
  for (const { id, actions } of products.values()) {
    const action = actions.find(({ ex_date }) => closures.includes(ex_date));
    if (!action) continue;
    const remedy = isRecorded(action) ? say.dayStaysOpen() : say.withdrawFirst();
    const message = say.closureOnExDate({
      date: action.ex_date,
      kind: term[action.kind](),
      product_id: id,
      remedy,
    });
    throw fieldsRefused([{ field: 'date', message }], { date: action.ex_date });
  }
}

/** Shares that count from before this date would have had a dividend, a split or a carry that has been run. */
export function runBefore({
  actions,
  carriedThrough,
}: Product): { date: IsoDate; what: Action['kind'] | 'carry' } | undefined {
  const action = actions.findLast(isRecorded);
  if (carriedThrough > (action?.ex_date ?? '')) return { date: carriedThrough, what: 'carry' };
  return action && { date: action.ex_date, what: action.kind };
}

/** For a movement that is dated by the clock. An earlier date would change what a run has already given. */
export function checkClockNotBeforeRun(product: Product, today: IsoDate): void {
  const run = runBefore(product);
  if (!run || today >= run.date) return;
  const message = say.clockBeforeRun({
    product_id: product.id,
    kind: term[run.what](),
    date: run.date,
    today,
  });
  throw new LedgerError('CLOCK_BEHIND', message);
}

export function checkNotBeforeRun(
  product: Product,
  field: string,
  date: IsoDate,
  details: object = {},
): void {
  const run = runBefore(product);
  if (!run || date >= run.date) return;
  const message = say.beforeRun({ date, kind: term[run.what](), run_date: run.date });
  throw fieldsRefused([{ field, message }], details);
}
