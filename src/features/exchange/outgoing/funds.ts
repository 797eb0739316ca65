import { isRecorded } from '../../../domain/catalog/action-list.js';
import type { Product } from '../../../domain/catalog/catalog.js';
import type { DatedNav } from '../../../domain/catalog/events.js';
import { termsAt } from '../../../domain/catalog/fund.js';
import { lastRow, rowsBetween } from '../../../domain/catalog/income-rows.js';
import { navOnOrBefore } from '../../../domain/catalog/nav-history.js';
import { momentAt } from '../../../domain/catalog/versions.js';
import { addDays, startOf, type IsoDate } from '../../../domain/dates.js';
import { decimal, moneyText, ONE, padded, round, round2, sum, ZERO } from '../../../domain/decimal.js';
import { LedgerError } from '../../../domain/errors.js';
import { groupBy } from '../../../domain/slices.js';
import { compareText } from '../../../domain/sorted.js';
import { term } from '../../../domain/wording.js';
import type { LedgerServices } from '../../../ledger/services.js';
import { compactDate } from '../format/header.js';
import type { Values } from '../format/write.js';
import { say } from '../wording.js';
import type { FileDay } from './balances.js';
import { fundCodeOf, METHOD_CODES, signed } from './records.js';
import { fixedDates } from './fixed-dates.js';

const CODE_BYTES = 6;

/** By whether a fund takes purchases, and then by whether it takes redemptions. */
const STATUSES = [
  [
    { FundStatus: '4', ConvertStatus: '3', PeriodicStatus: '3' },
    { FundStatus: '5', ConvertStatus: '2', PeriodicStatus: '3' },
  ],
  [
    { FundStatus: '6', ConvertStatus: '1', PeriodicStatus: '0' },
    { FundStatus: '0', ConvertStatus: '0', PeriodicStatus: '0' },
  ],
] as const;

/** A dividend or a split that is due by the day must have reached every holding. */
export function checkActionsFinished({ catalog, days, date }: FileDay, productIds: Iterable<string>): void {
  for (const product_id of productIds) {
    for (const { kind, ex_date, isFinished } of catalog.products.get(product_id)?.actions ?? []) {
      if (isFinished || days.after(ex_date, days.lagOf(product_id, ex_date)) > date) continue;
      const message = say.actionNotRun({ kind: term[kind](), product_id, date: ex_date });
      throw new LedgerError('STATE_CONFLICT', message, { product_id, ex_date });
    }
  }
}

/** File 07's: each fund that has a code and a NAV, as of the dealing day that the files confirm. */
export async function* fundRecords(
  { core, tables }: LedgerServices,
  day: FileDay,
): AsyncGenerator<Values<'07'>> {
  const { catalog, days, date, dayBefore } = day;
  // Terms and funds that came after the day before was fixed are news of a later day.
  let knownAt = Infinity;
  for (const fixedDate of fixedDates(catalog)) {
    if (fixedDate < dayBefore) break;
    for (const { revision } of catalog.fixedDays.get(fixedDate)?.values() ?? [])
      knownAt = Math.min(knownAt, revision);
  }
  const products = [...catalog.products.values()]
    .filter(
      ({ id, terms }) =>
        fundCodeOf(id).length <= CODE_BYTES && terms.some(({ revision }) => revision <= knownAt),
    )
    .sort((a, b) => compareText(a.id, b.id));
  for (const [dealt, funds] of groupBy(products, ({ id }) => days.before(date, days.lagOf(id, dayBefore)))) {
    const ids = funds.map(({ id }) => id);
    const shares = await tables.outstandingShares(ids, addDays(dealt, 1));
    const sharesBefore = await tables.outstandingShares(ids, dealt);
    for (const product of funds) {
      const fixed = catalog.fixedDays.get(dealt)?.get(product.id);
      const price = fixed
        ? { nav_date: dealt, nav: fixed.nav }
        : await core.inspectNavs(product.id, (history) => navOnOrBefore(history, dealt));
      if (!price) continue;
      const terms = termsAt(product, momentAt(startOf(date), knownAt));
      const qty = shares.get(product.id) ?? '0.00';
      yield {
        FundCode: fundCodeOf(product.id),
        FundName: terms.name,
        NAV: price.nav,
        UpdateDate: compactDate(price.nav_date),
        AccumulativeNAV: accumulatedNav(product, price),
        TotalFundVol: qty,
        FundSize: moneyText(round2(decimal(qty).times(price.nav))),
        ...STATUSES[terms.can_subscribe ? 1 : 0][terms.can_redeem ? 1 : 0],
        TransferAgencyStatus: '0',
        NetValueType: '0',
        CurrencyType: '156',
        AnnouncFlag: '0',
        DefDividendMethod: METHOD_CODES[terms.dividend_method],
        MinAccountBalance: terms.min_hold_qty,
        MinRedemptionVol: terms.min_redeem_qty,
        MinBidsAmountByIndi: terms.min_purchase_amount,
        MinBidsAmountByInst: terms.min_purchase_amount,
        ...incomeOf(product, dealt, sharesBefore.get(product.id) ?? '0.00'),
      };
    }
  }
}

/** What one first share has become, with the dividends that it was paid, as far as the ledger has run them. */
function accumulatedNav({ actions }: Product, { nav, nav_date }: DatedNav): string {
  let [shares, paid] = [ONE, ZERO];
  for (const action of actions.filter((each) => isRecorded(each) && each.ex_date <= nav_date)) {
    if (action.kind === 'split') shares = shares.times(action.ratio);
    else paid = paid.plus(shares.times(action.per_share));
  }
  return padded(round(shares.times(nav).plus(paid), 4), 4);
}

/** `Yield` is the seven-day annualised one, in per cent. */
function incomeOf({ income }: Product, date: IsoDate, earningShares: string): Values<'07'> {
  const row = lastRow(income, date);
  if (row?.date !== date) return {};
  const rates = Array.from(rowsBetween(income, addDays(date, -7), date), (each) =>
    decimal(each.income_per_10000).div(10_000),
  );
  const weeksInYear = decimal('365').div(7);
  const yearly = row.compounds
    ? rates
        .reduce((grown, rate) => grown.times(rate.plus(1)), ONE)
        .pow(weeksInYear)
        .minus(1)
    : sum(rates).times(weeksInYear);
  const [FundIncome, FundIncomeFlag] = signed(row.income_per_10000);
  const [Yield, YieldFlag] = signed(padded(round(yearly.times(100), 3), 3));
  const earned = round2(decimal(earningShares).times(row.income_per_10000).div(10_000));
  const [FundDayIncome, FundDayIncomeFlag] = signed(moneyText(earned));
  return { FundIncome, FundIncomeFlag, Yield, YieldFlag, FundDayIncome, FundDayIncomeFlag };
}
