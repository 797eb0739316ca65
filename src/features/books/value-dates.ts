import type { Posting } from '../../domain/account/postings.js';
import { LONGEST_CLOSURE_DAYS } from '../../domain/account/timing.js';
import { actionOn, USUAL_PAY_DAYS } from '../../domain/catalog/actions.js';
import { addTradingDays, cutOffOf, tradingDayFrom } from '../../domain/catalog/calendar.js';
import { productOf, type CatalogView } from '../../domain/catalog/catalog.js';
import { termsAt } from '../../domain/catalog/fund.js';
import { momentAt } from '../../domain/catalog/versions.js';
import { addDays, type IsoDate } from '../../domain/dates.js';
import { isLedgerError } from '../../domain/errors.js';
import { compareText } from '../../domain/sorted.js';

/** A payment is not made before this many trading days after this date. */
export type Wait = readonly [from: IsoDate, tradingDays: number];

type Lag = `settle_${'purchase' | 'redeem' | 'convert'}_days`;

/** All that a posting's payment waits for. `converted` are the two funds, if its decision converts or reverses that. */
export function waitsOf(posting: Posting, converted: readonly string[], catalog: CatalogView): Wait[] {
  const { kind, date, productId, payment } = posting;
  if (kind === 'dividend') {
    const action = actionOn(productOf(catalog, productId), date);
    const declared = action?.kind === 'dividend' ? action.pay_date : null;
    return [declared ? [declared, 0] : [date, USUAL_PAY_DAYS]];
  }
  const tradeDate = payment?.tradeDate ?? date;
  const lagOf = (fund: string, lag: Lag): Wait => [
    tradeDate,
    termsAt(productOf(catalog, fund), momentAt(cutOffOf(tradeDate)))[lag],
  ];
  const own = originalKindOf(posting);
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
    // Two days for each trading day allow for the weekends.
    if (addDays(from, 2 * tradingDays + LONGEST_CLOSURE_DAYS) < date) return -1;
    throw error;
  }
}

export function originalKindOf({ kind, payment }: Posting): Posting['kind'] {
  return payment?.reverses ?? kind;
}

export function isConversion(posting: Posting): boolean {
  return originalKindOf(posting).startsWith('convert_');
}
