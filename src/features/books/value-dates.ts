import { LONGEST_CLOSURE_DAYS } from '../../domain/account/timing.js';
import { actionOn, USUAL_PAY_DAYS } from '../../domain/catalog/actions.js';
import { addTradingDays, cutOffOf, isOpenOn, tradingDayFrom } from '../../domain/catalog/calendar.js';
import { productOf, type Catalog, type CatalogView } from '../../domain/catalog/catalog.js';
import { termsAt } from '../../domain/catalog/fund.js';
import { momentAt } from '../../domain/catalog/versions.js';
import { addDays, type IsoDate } from '../../domain/dates.js';
import { isLedgerError } from '../../domain/errors.js';
import { compareText } from '../../domain/sorted.js';
import type { Features, Line } from '../../domain/views/posting-sums.js';

/** A payment is not made before this many trading days after this date. */
export type Wait = readonly [from: IsoDate, tradingDays: number];

type Lag = `settle_${'purchase' | 'redeem' | 'convert'}_days`;

/** All that a line's payments wait for. */
export function waitsOf({ date, productId }: Line, features: Features, catalog: CatalogView): Wait[] {
  const { kind, reverses, converted, tradeDate = date } = features;
  if (kind === 'dividend') {
    const action = actionOn(productOf(catalog, productId), date);
    const declared = action?.kind === 'dividend' ? action.pay_date : null;
    return [declared ? [declared, 0] : [date, USUAL_PAY_DAYS]];
  }
  const lagOf = (fund: string, lag: Lag): Wait => [
    tradeDate,
    termsAt(productOf(catalog, fund), momentAt(cutOffOf(tradeDate)))[lag],
  ];
  const own = reverses ?? kind;
  // Income goes the way of the trade that settles it. A forced redemption is paid out, even in a conversion.
  const waits =
    converted.length > 0 && own !== 'forced_redeem'
      ? converted.map((fund) => lagOf(fund, 'settle_convert_days'))
      : [lagOf(productId, own === 'subscribe' ? 'settle_purchase_days' : 'settle_redeem_days')];
  return kind === 'reversal' ? [...waits, [date, 1]] : waits;
}

/** Whether the last of the waits ends on that trading day. */
export function endsOn(date: IsoDate, waits: readonly Wait[], catalog: CatalogView): boolean {
  const ends = waits.map((wait) => compareEnd(wait, date, catalog));
  return Math.max(...ends) === 0;
}

/** Negative if the wait ends before the date, and positive if after. A missing year is refused only if it matters. */
function compareEnd([from, tradingDays]: Wait, date: IsoDate, catalog: CatalogView): number {
  if (from > date) return 1;
  try {
    // With no lag, a trade on a closed day is still paid on a trading day.
    return compareText(tradingDayFrom(catalog, addTradingDays(catalog, from, tradingDays)), date);
  } catch (error) {
    if (!isLedgerError(error, 'CALENDAR_NOT_COVERED')) throw error;
    if (Number(error.details.year) > Number(date.slice(0, 4))) return 1;
    if (addDays(from, mostDaysIn(tradingDays)) < date) return -1;
    throw error;
  }
}

/** No payment that is made on a trading day comes of a posting that is dated before this. */
export function earliestDueOn(date: IsoDate, catalog: Catalog): IsoDate {
  const products = [...catalog.products.values()];
  let longest = USUAL_PAY_DAYS;
  for (const { value } of products.flatMap(({ terms }) => terms))
    longest = Math.max(
      longest,
      value.settle_purchase_days,
      value.settle_redeem_days,
      value.settle_convert_days,
    );
  let start = date;
  for (let tradingDays = 0; tradingDays <= longest;) {
    start = addDays(start, -1);
    const isOpen = isOpenOn(catalog, start);
    if (isOpen) tradingDays++;
    else if (isOpen === undefined && addDays(start, mostDaysIn(longest)) < date) break;
  }
  // A dividend may be paid long after its ex-date.
  let earliest = start;
  for (const action of products.flatMap(({ actions }) => actions)) {
    const payDate = action.kind === 'dividend' && action.pay_date;
    if (payDate && start <= payDate && payDate <= date && action.ex_date < earliest)
      earliest = action.ex_date;
  }
  return earliest;
}

/** Two days for each trading day allow for the weekends. */
function mostDaysIn(tradingDays: number): number {
  return 2 * tradingDays + LONGEST_CLOSURE_DAYS;
}
