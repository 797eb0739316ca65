import { isOpenOn } from '../../../domain/catalog/calendar.js';
import type { Catalog } from '../../../domain/catalog/catalog.js';
import type { IncomeRow } from '../../../domain/catalog/events.js';
import { changedIncomeRows, PAR, type PublishedIncome } from '../../../domain/catalog/income.js';
import { navChanges, recordedNav } from '../../../domain/catalog/nav-history.js';
import type { IsoDate } from '../../../domain/dates.js';
import { slices } from '../../../domain/slices.js';
import { catalogPlan, type CatalogChange } from '../catalog-plan.js';
import { NAV_DATE_ALIASES, NAV_LIST_COLUMNS } from '../common-columns.js';
import { fundsIn, inDateOrder, optionalProductColumn, type FundRows } from '../fund-rows.js';
import { about, note } from '../guide-wording.js';
import { defineKind } from '../kind.js';
import { fundWeight, NavPlan } from '../nav-plan.js';
import { unlessRefused } from '../refusals.js';
import { dateCell, incomeCell, required, type CellType, type RowOf } from '../sheet/index.js';

/** At most 100 bytes each, so that a decision stays under 256 KiB. */
const ROWS_PER_EVENT = 2000;

/** Eastmoney puts a star after the date of a row that covers several days. */
const starredDateCell: CellType<IsoDate> = {
  ...dateCell,
  read: (raw, context) => dateCell.read(String(raw).replace(/(?<=\d) ?\*$/, ''), context),
};

const columns = {
  product_id: optionalProductColumn,
  date: required(starredDateCell, '收益日期', 'nav_date', ...NAV_DATE_ALIASES),
  income_per_10000: required(
    incomeCell,
    '每万份收益',
    '万份收益',
    '每万份基金净收益',
    '每万份基金已实现收益',
    '万份基金单位收益',
    'DWJZ',
  ),
};

type Row = RowOf<typeof columns>;

export const income = defineKind({
  columns,
  guide: { about: about.income(), conditional: { product_id: note.unlessFundIsNamed() } },
  unused: [
    ...NAV_LIST_COLUMNS,
    ...['7日年化收益率', '七日年化收益率', '7日年化', '七日年化', '分红送配', 'LJJZ', 'FHSP'],
  ],
  options: ['product'],
  async check(rows, checking) {
    const { services, options, catalog, problems, onProgress } = checking;
    const funds = await fundsIn(rows, checking);
    const navPlan = new NavPlan({ ...checking, options: { ...options, correct: false } }, 'date');
    const changes: CatalogChange[] = [];
    let [changed, checked] = [0, 0];
    const checkFund = async ({ productId, rows: read }: FundRows<Row>): Promise<void> => {
      const own = inDateOrder(read, 'date', problems);
      const changedIn: ChangedIn = (current, some, now) =>
        changedIncomeRows(current, productId, some, options.correct, now);
      const changing = unlessRefused(problems, own, () => changedIn(catalog, own, services.core.now()));
      const dates = new Set(changing.map(({ date }) => date));
      changes.push(
        ...changesOf(
          productId,
          own.filter(({ date }) => dates.has(date)),
          changedIn,
        ),
      );
      const implied = own
        .filter(({ date }) => hasNav(catalog, date))
        .map(({ row, date }) => ({ row, nav_date: date, nav: PAR }));
      // A NAV that is recorded stays. It can differ only on a day before the fund began to accrue.
      const navs = await services.core.inspectNavs(productId, (history) => {
        const missing = implied.filter(({ nav_date }) => recordedNav(history, nav_date) === undefined);
        return [{ productId, rows: missing }, navChanges(history, missing)] as const;
      });
      for (const date of navPlan.add(...navs)) dates.add(date);
      changed += Math.min(dates.size, own.length);
      onProgress(++checked, funds.length, 'checking');
    };
    await services.core.pace(funds, checkFund, { weightOf: fundWeight });
    const incomePlan = catalogPlan(changes, checking);
    return {
      changed,
      async store() {
        // A NAV lets its day be fixed, which must not happen before the day's income is known.
        await incomePlan.store();
        await navPlan.store();
      },
    };
  },
});

type ChangedIn = (catalog: Catalog, rows: readonly PublishedIncome[], now: number) => IncomeRow[];

/** A row covers the days since the one before, so each part is worked out with the parts before it. */
function changesOf(product_id: string, rows: readonly Row[], changedIn: ChangedIn): CatalogChange[] {
  return slices(rows, ROWS_PER_EVENT).map((part, index) => ({
    rows: part,
    eventsFor(catalog, now) {
      const soFar = changedIn(catalog, rows.slice(0, (index + 1) * ROWS_PER_EVENT), now);
      const own = soFar.filter(({ date }) => date >= part[0].date);
      return own.length > 0 ? [{ type: 'IncomePublished', data: { product_id, rows: own } }] : [];
    },
  }));
}

/** Where the calendar says nothing, every weekday has one. */
function hasNav(catalog: Catalog, date: IsoDate): boolean {
  return isOpenOn(catalog, date) !== false;
}
