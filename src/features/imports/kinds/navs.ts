import { cutOffOf } from '../../../domain/catalog/calendar.js';
import { changedLatestNavs } from '../../../domain/catalog/changes.js';
import type { NavEvent, ProductNav } from '../../../domain/catalog/events.js';
import { navChanges, type NavChanges } from '../../../domain/catalog/nav-history.js';
import { dateOf } from '../../../domain/dates.js';
import { LedgerError, validationFailed } from '../../../domain/errors.js';
import { slices } from '../../../domain/slices.js';
import { compareText } from '../../../domain/sorted.js';
import { FUND_ALIASES } from '../common-columns.js';
import { defineKind, isKnownProduct, type Checking } from '../kind.js';
import { groupFile, oneRowEach, ROWS_PER_COMMAND } from '../rows.js';
import { impactOf } from '../nav-corrections.js';
import { codeIn, fundFinder } from '../sheet/fund-codes.js';
import { CellProblem } from '../sheet/problems.js';
import { dateCell, fundCell, navCell, optional, remarkCell, required, type RowOf } from '../sheet/index.js';

/** What fits one decision. Each correction is an event of its own, and so takes more room. */
const NAVS_PER_DECISION = 4000;
const CORRECTIONS_PER_DECISION = 200;
const LATEST_PER_DECISION = 2000;

/** A fund counts for its stored history too, which has to be read. */
const weightOf = (fund: Fund): number => (100 + fund.rows.length) / ROWS_PER_COMMAND;

const columns = {
  product_id: optional(fundCell, ...FUND_ALIASES),
  nav_date: required(dateCell, '净值日期', '日期', '估值日期', 'PRICE_DATE', 'date', 'FSRQ'),
  nav: required(navCell, '单位净值', '基金份额净值', '份额净值', '净值', 'unit_nav', 'F_NAV_UNIT', 'DWJZ'),
  distribution: optional(remarkCell, '分红送配', 'FHSP'),
  dividends_to_date: optional(remarkCell, 'accum_div', 'F_NAV_DIVACCUMULATED'),
};

type Row = RowOf<typeof columns>;

interface Fund {
  readonly productId: string;
  /** In date order, once they are checked. */
  rows: readonly Row[];
}

export const navs = defineKind({
  columns,
  unused: [
    ...['累计净值', '日增长率', '申购状态', '赎回状态'],
    ...['ann_date', 'accum_nav', 'adj_nav', 'net_asset', 'total_netasset', 'update_flag'],
    ...[
      'OBJECT_ID',
      'F_NAV_ACCUMULATED',
      'F_NAV_ADJFACTOR',
      'F_NAV_ADJUSTED',
      'CRNCY_CODE',
      'OPDATE',
      'OPMODE',
    ],
  ],
  options: ['product'],
  async check(rows, checking) {
    const { services, options, catalog, onProgress } = checking;
    const funds = await fundsIn(rows, checking);
    const newest: ProductNav[] = [];
    const changing: Fund[] = [];
    let [changed, checked, stored] = [0, 0, 0];
    const checkFund = async (fund: Fund): Promise<void> => {
      fund.rows = checkedRows(fund.rows, checking);
      const changes = await services.core.inspectNavs(fund.productId, (history) =>
        navChanges(history, fund.rows),
      );
      checkConsent(fund, changes, checking);
      warnOfFixedDays(fund, changes, checking);
      const count = changes.added.length + changes.corrected.length;
      if (count > 0) changing.push(fund);
      const unpublished = changes.newest
        ? changedLatestNavs(catalog, [{ product_id: fund.productId, ...changes.newest }])
        : [];
      newest.push(...unpublished);
      // An interrupted import may have stored a fund's history and not yet its latest NAV.
      changed += count || unpublished.length;
      onProgress(++checked, funds.length, 'checking');
    };
    const storeFund = async (fund: Fund): Promise<void> => {
      await storeHistory(fund, checking);
      onProgress(++stored, changing.length, 'storing');
    };
    await services.core.pace(funds, checkFund, { weightOf });
    return {
      changed,
      async store() {
        await services.core.pace(changing, storeFund, { weightOf });
        await publishLatest(newest, checking);
      },
      impact: () => impactOf(checking, options.correct ? funds : []),
    };
  },
});

/** `--product` names the fund of rows that name none, or whose only code cannot be compared with its id. */
async function fundsIn(rows: Row[], checking: Checking): Promise<Fund[]> {
  const { services, catalog, problems } = checking;
  const named = namedProduct(checking);
  const groups = [...(await groupFile(services.core.pace, rows, (row) => row.product_id ?? named))];
  const isRenamed = named !== undefined && codeIn(named) === undefined && groups.length === 1;
  return groups.flatMap(([code, own]) => {
    const { row } = own[0];
    const productId = isRenamed && !catalog.products.has(code ?? '') ? named : code;
    if (productId === undefined)
      problems.add(row, 'product_id', 'is missing. Add the column, or name the fund with --product');
    else if (productId !== (named ?? productId))
      problems.add(row, 'product_id', `is ${productId}, but --product says ${named}`);
    else if (isKnownProduct({ row, product_id: productId }, checking)) return [{ productId, rows: own }];
    return [];
  });
}

function namedProduct({ options: { product }, catalog }: Checking): string | undefined {
  try {
    return product && fundFinder(catalog.products.keys())(product);
  } catch (error) {
    if (!(error instanceof CellProblem)) throw error;
    throw validationFailed({ field: 'product', message: `${product} ${error.message}` });
  }
}

function checkedRows(read: readonly Row[], { services, problems, warn }: Checking): Row[] {
  const today = dateOf(services.core.now());
  const rows = oneRowEach(read, (row) => row.nav_date, { problems, column: 'nav_date', copies: 'dropped' });
  rows.sort((a, b) => compareText(a.nav_date, b.nav_date));
  rows.forEach(({ row, nav_date, distribution, dividends_to_date }, index) => {
    if (nav_date > today) problems.add(row, 'nav_date', `${nav_date} is in the future`);
    const hasPaid =
      index > 0 &&
      dividends_to_date !== undefined &&
      dividends_to_date !== rows[index - 1]?.dividends_to_date;
    if (distribution === undefined && !hasPaid) return;
    warn(
      `Row ${row} shows a dividend or a split on ${nav_date}. The ledger does not compute those, so an adjustment is needed for any shares that it gives.`,
    );
  });
  return rows;
}

function checkConsent(
  { productId, rows }: Fund,
  { added, corrected, newest, jumpFrom }: NavChanges,
  { services, catalog, options, problems }: Checking,
): void {
  const rowOf = (date: string): number => rows.find(({ nav_date }) => nav_date === date)?.row ?? 0;
  for (const { nav_date, nav, previous_nav } of options.correct ? [] : corrected) {
    problems.add(
      rowOf(nav_date),
      'nav',
      `${nav} differs from the ${previous_nav} recorded for ${nav_date}. To change it, use --correct`,
    );
  }
  if (options.force) return;
  const now = services.core.now();
  const today = dateOf(now);
  const isEarly = now < cutOffOf(today) && added.some(({ nav_date }) => nav_date === today);
  if (isEarly && catalog.products.get(productId)?.dealsByOrders) {
    const message = `${today} is today, and the 15:00 cut-off has not passed. This NAV would close the day for orders in ${productId}. Check the date, import it after the cut-off, or use --force`;
    problems.add(rowOf(today), 'nav_date', message);
  }
  if (!newest || !jumpFrom) return;
  const message = `${newest.nav} is more than 25% from the ${jumpFrom.nav} of ${jumpFrom.nav_date}. If it is right, use --force`;
  problems.add(rowOf(newest.nav_date), 'nav', message);
}

function warnOfFixedDays({ productId }: Fund, { corrected }: NavChanges, { catalog, warn }: Checking): void {
  for (const { nav_date, nav } of corrected) {
    const fixed = catalog.fixedDays.get(nav_date)?.get(productId)?.nav ?? nav;
    if (fixed === nav) continue;
    warn(
      `${productId} was fixed at ${fixed} for ${nav_date}, and orders that are still pending will get that NAV too. Once they are confirmed, import this file again with --correct for their adjustments.`,
    );
  }
}

async function storeHistory(
  { productId, rows }: Fund,
  { services, options, caller }: Checking,
): Promise<void> {
  const store = (some: readonly Row[]): Promise<unknown> =>
    services.core.changeNavs(productId, caller, (history) => {
      const { added, corrected } = navChanges(history, some);
      if (corrected.length > 0 && !options.correct) {
        throw new LedgerError(
          'STATE_CONFLICT',
          `Another import has just recorded other NAVs for ${productId}. Import the file again.`,
        );
      }
      const corrections = corrected.map((data): NavEvent => ({ type: 'NavCorrected', data }));
      return added.length > 0
        ? [{ type: 'NavsRecorded', data: { navs: added } }, ...corrections]
        : corrections;
    });
  await Promise.all(slices(rows, options.correct ? CORRECTIONS_PER_DECISION : NAVS_PER_DECISION).map(store));
}

async function publishLatest(newest: readonly ProductNav[], { services, caller }: Checking): Promise<void> {
  for (const some of slices(newest, LATEST_PER_DECISION)) {
    await services.core.changeCatalog(caller, (catalog) => {
      const navs = changedLatestNavs(catalog, some);
      return navs.length > 0 ? [{ type: 'LatestNavsPublished', data: { navs } }] : [];
    });
  }
}
