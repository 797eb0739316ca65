import {
  addTradingDays,
  isTradingDay,
  tradingDayFrom,
  type Calendar,
} from '../../../domain/catalog/calendar.js';
import { policyAt, productOf, type Catalog } from '../../../domain/catalog/catalog.js';
import { termsAt } from '../../../domain/catalog/fund.js';
import { momentAt } from '../../../domain/catalog/versions.js';
import { addDays, laterOf, startOf, type IsoDate } from '../../../domain/dates.js';
import { daysLost } from '../../../domain/kinds/trade/closures.js';
import type { Trade } from '../../../domain/kinds/trade/group.js';
import { partitionPoint } from '../../../domain/sorted.js';
import { fixedDates } from './fixed-dates.js';

const NO_CLOSURES = new Set<IsoDate>();

/** After a catalog revision, a fund was fixed through a date. */
type Fixing = readonly [revision: number, through: IsoDate];

/**
 * Says in which day's files something is confirmed. That follows from what was known when it was stored, so it is the
 * same whenever they are written. What comes after its own day is fixed goes into a later file, and is not lost.
 */
export class FileDays {
  /** An old lot may be from a year that the calendar lacks, and its exact day no longer matters. */
  readonly #calendar: Calendar;
  /** Newest first, and only as far back as has been asked, since a ledger has years of them. */
  readonly #fixings = new Map<string | undefined, Fixing[]>();
  readonly #unreadDays: Iterator<IsoDate, undefined>;

  constructor(private readonly catalog: Catalog) {
    this.#unreadDays = fixedDates(catalog);
    this.#calendar = {
      calendarYears: {
        get: (year) => ({
          closures: catalog.calendarYears.get(year)?.closures ?? NO_CLOSURES,
          uncovered: NO_CLOSURES,
        }),
      },
    };
  }

  from(date: IsoDate): IsoDate {
    return tradingDayFrom(this.#calendar, date);
  }

  after(date: IsoDate, days = 1): IsoDate {
    return addTradingDays(this.#calendar, date, days);
  }

  before(date: IsoDate, days = 1): IsoDate {
    let day = date;
    for (let left = days; left > 0;) if (isTradingDay(this.#calendar, (day = addDays(day, -1)))) left--;
    return day;
  }

  /** The trading days from a fund's dealing day to its files. */
  lagOf(productId: string, date: IsoDate): number {
    const moment = momentAt(startOf(date));
    const { confirm_days } = termsAt(productOf(this.catalog, productId), moment);
    return Math.max(1, confirm_days ?? policyAt(this.catalog, moment).CONVERT_CONFIRM_OFFSET_DAYS);
  }

  ofOrder({ order, placement: { trade_date }, confirmedAt }: Trade, catalogRevision: number): IsoDate {
    const lost = confirmedAt
      ? daysLost({ tradeDate: trade_date, confirmedAt, catalogRevision }, this.catalog)
      : 0;
    const day = this.after(confirmedAt ?? order?.confirm_date ?? trade_date, lost);
    return this.from(laterOf(day, addDays(trade_date, 1)));
  }

  /** Of any other movement. A dividend or a split is `partOfRun`: it comes just after its own day is fixed. */
  ofMovement(productId: string, date: IsoDate, catalogRevision: number, partOfRun = false): IsoDate {
    const fixed = this.fixedThrough(catalogRevision, productId);
    const dealt = date > fixed || (partOfRun && date === fixed) ? this.from(date) : this.after(fixed);
    const day = this.after(dealt, this.lagOf(productId, dealt));
    return partOfRun ? day : laterOf(day, this.firstOpen(catalogRevision));
  }

  /** Once any fund's day is fixed, the next day's files may have gone out. It is empty while none is. */
  firstOpen(catalogRevision: number): IsoDate {
    const fixed = this.fixedThrough(catalogRevision);
    return fixed && this.after(fixed, 2);
  }

  /** The last day that was fixed at a revision, in one fund or else in any. */
  fixedThrough(catalogRevision: number, productId?: string): IsoDate {
    if (productId !== undefined && !this.catalog.products.get(productId)?.fixedThrough) return '';
    for (;;) {
      const fixings = this.#fixings.get(productId) ?? [];
      const found = fixings[partitionPoint(fixings, ([revision]) => revision > catalogRevision)];
      if (found) return found[1];
      const date = this.#unreadDays.next().value;
      if (date === undefined) return '';
      this.#readDay(date);
    }
  }

  #readDay(date: IsoDate): void {
    const note = (productId: string | undefined, revision: number): void => {
      const fixings = this.#fixings.get(productId) ?? [];
      // A day that was fixed after a later one never was the last.
      if (revision < (fixings.at(-1)?.[0] ?? Infinity)) fixings.push([revision, date]);
      this.#fixings.set(productId, fixings);
    };
    for (const [productId, { revision }] of this.catalog.fixedDays.get(date) ?? []) {
      note(productId, revision);
      note(undefined, revision);
    }
  }
}
